// Names cut to the room that they have, and still told apart.
/** @import {Game} from "../../scoring/types.js" */
import { hasPartners, seatNames, seatsOf, sideNames } from "../../scoring/game.js";
import { isolated, unfenced } from "../../scoring/text.js";

const NAME_ROOM = 12; // In letters.

/** Each name's start, else both its ends, else its start and a number.
 * @param {string[]} names @param {number} room */
export function shortNames(names, room = NAME_ROOM) {
  const plain = names.map(unfenced);
  const end = Math.floor(room / 2);
  const forms = plain.map((name, place) => {
    const cut = (from = 0, to = Infinity) => [...name].slice(from, to).join("");
    if (!cut(room)) return [name, name, name];
    return [
      `${cut(0, room - 1).trimEnd()}…`,
      `${cut(0, room - end - 1)}…${cut(-end)}`,
      `${cut(0, room - 2)}…${place + 1}`,
    ];
  });
  return forms.map((own, i) => {
    const others = forms.filter((_, other) => plain[other] !== plain[i]);
    return isolated(
      own.find((short, way) => others.every((form) => form[way] !== short)) ?? own[2],
    );
  });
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
