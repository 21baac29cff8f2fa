// The form for the next game's seats: how it opens, and what it says of the names in it.
/** @import {Game} from "../../scoring/types.js" */
/** @import {Copy} from "../../game/types.js" */
/** @typedef {ReturnType<typeof seatsOffer>} Offer */
import { seatPlayers, swaps, winnersStay } from "../../game/next-game.js";
import {
  dealerSeat,
  hasPartners,
  players,
  seatNames,
  seatsClockwise,
  seatsOf,
  sideNames,
} from "../../scoring/game.js";
import { score } from "../../scoring/scorecard.js";
import { nameKey, namesakes, SAME_TEAM_NAME } from "../../scoring/text.js";
import { gamesTonight } from "./tonight.js";

const tidy = (/** @type {string} */ name) => name.trim().replace(/\s+/g, " ");

/** @param {Map<string, Copy>} copies @param {Copy} copy @param {boolean} isSwap */
export function seatsOffer(copies, copy, isSwap) {
  const game = copy.mine;
  const winner = isSwap ? null : (score(game).ending?.winner ?? null);
  const ways = isSwap ? swaps(game) : [winnersStay(game, winner)];
  const pairings = ways.map((way) => ({
    label: sideNames(way).join(" v "),
    players: players(way),
  }));
  const tonight = gamesTonight(copies, copy).flatMap((each) => each.players.flat());
  return {
    game,
    isSwap,
    next: ways[0],
    title: isSwap ? "Swap partners" : "Winners stay",
    sides: ways[0].sides.map((side, i) => ({
      ...side,
      seats: seatsOf(game, i),
      placeholder: winner === null || winner === i ? "Name" : "Challenger",
    })),
    asksTeams: !isSwap && hasPartners(game) && game.sides.some(({ name }) => name),
    pairings: pairings.length > 1 ? pairings : [],
    known: tonight.filter(Boolean).sort((a, b) => a.localeCompare(b)),
  };
}

/** @param {Offer} offer @param {string[]} names By seat. @param {string[]} teams @returns {Game} */
export const seatedGame = ({ next }, names, teams) => ({
  ...next,
  sides: seatPlayers(names.map(tidy), teams.length).map((side, i) => ({
    ...side,
    name: tidy(teams[i]),
  })),
});

/** @param {Offer} offer @param {Game} game @param {string[]} more The names that the server knows. */
export function seatsShown(offer, game, more) {
  const keysOf = (/** @type {Game} */ table) => players(table).map(nameKey);
  const keys = keysOf(game);
  const known = offer.isSwap ? [] : [...offer.known, ...more];
  const stay = keysOf(offer.next);
  const free = known.filter((name, i) => {
    const key = nameKey(name);
    return !stay.includes(key) && known.findIndex((other) => nameKey(other) === key) === i;
  });
  // Those who have just lost come last. Nobody moves when another is picked.
  const hasLost = (/** @type {string} */ name) =>
    Number(keysOf(offer.game).includes(nameKey(name)));
  free.sort((a, b) => hasLost(a) - hasLost(b));
  const names = seatNames(game);
  const order = seatsClockwise(game).map((each) => names[each]);
  return {
    chips: free.map((name) => ({ name, isSeated: keys.includes(nameKey(name)) })),
    faults: namesakes(players(game)),
    teamFaults: namesakes(
      game.sides.map((side) => side.name),
      SAME_TEAM_NAME,
    ),
    clockwise: `Clockwise: ${order.join(", ")}. ${names[dealerSeat(game)]} deals.`,
  };
}

/** A known name takes the first empty seat, side by side, or leaves the one that it has.
 * @param {Offer} offer @param {string[]} names By seat. @param {string} name */
export function withNamePicked({ sides }, names, name) {
  const taken = names.map(nameKey).indexOf(nameKey(name));
  if (taken >= 0) return names.map((was, i) => (i === taken ? "" : was));
  const empty = sides.flatMap(({ seats }) => seats).find((each) => !tidy(names[each]));
  return names.map((was, i) => (i === empty ? name : was));
}
