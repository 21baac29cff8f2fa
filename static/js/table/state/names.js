// Names cut to the room that they have, and still told apart.
/** @import {Game} from "../../scoring/types.js" */
import { hasPartners, seatNames, seatsOf, sideNames } from "../../scoring/game.js";
import { isolated, unfenced } from "../../scoring/text.js";

const NAME_ROOM = 12; // In letters.

/** Two that would be cut alike stay whole. @param {string[]} names @param {number} room */
export function shortNames(names, room = NAME_ROOM) {
  const starts = names.map((name) => {
    const letters = [...unfenced(name)];
    return letters.length > room
      ? isolated(
          `${letters
            .slice(0, room - 1)
            .join("")
            .trimEnd()}…`,
        )
      : name;
  });
  return starts.map((start, i) =>
    starts.indexOf(start) === starts.lastIndexOf(start) ? start : names[i],
  );
}

/** Partners are cut one by one, so that both show. @param {Game} game */
export function shortSides(game) {
  const seats = shortNames(seatNames(game));
  return shortNames(sideNames(game), hasPartners(game) ? 2 * NAME_ROOM : NAME_ROOM).map(
    (name, side) => {
      const { name: team, players } = game.sides[side];
      if (team.trim() || !players.join("").trim()) return name;
      return seatsOf(game, side)
        .map((seat) => seats[seat])
        .join(" & ");
    },
  );
}
