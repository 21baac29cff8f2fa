// The form for the next game's seats: how it opens, and what it says of the names in it.
/** @import {Next} from "../../scoring/play.js" */
/** @import {Game} from "../../scoring/types.js" */
/** @import {Kept, State} from "./types.js" */
/** @typedef {ReturnType<typeof seatsOffer>} Offer */
import * as the from "../../scoring/game.js";
import { seat, swaps, winnersStay } from "../../scoring/play.js";
import { nameKey } from "../../scoring/text.js";
import { viewOf } from "./outbox.js";
import { gamesTonight } from "./tonight.js";

const tidy = (/** @type {string} */ name) => name.trim().replace(/\s+/g, " ");

/** @param {State["games"]} games @param {Kept} kept @param {boolean} isSwap */
export function seatsOffer(games, kept, isSwap) {
  const { game, card } = viewOf(kept);
  const winner = isSwap ? null : (card.ending?.winner ?? null);
  const ways = isSwap ? swaps(game) : [winnersStay(game, winner)];
  const tonight = gamesTonight(games, kept).flatMap((each) => each.players.flat());
  return {
    ...{ game, isSwap, next: ways[0], title: isSwap ? "Swap partners" : "Winners stay" },
    sides: ways[0].sides.map((side, i) => ({
      ...{ ...side, seats: the.seatsOf(game, i) },
      placeholder: (winner ?? i) === i ? "Name" : "Challenger",
    })),
    asksTeams: !isSwap && the.hasPartners(game) && game.sides.some(({ name }) => name),
    pairings: (ways.length > 1 ? ways : []).map((way) => ({
      label: the.sideNames({ ...game, ...way }).join(" v "),
      players: the.players({ ...game, ...way }),
    })),
    known: [...(kept.heard?.night.names ?? []), ...tonight].filter(Boolean),
  };
}

/** @param {Offer} offer @param {string[]} names By seat. @param {string[]} teams @returns {Next} */
export const seated = ({ next }, names, teams) => ({
  ...next,
  sides: seat(names.map(tidy), teams.length).map((side, i) => ({ ...side, name: tidy(teams[i]) })),
});

/** @param {Offer} offer @param {Next} next @param {string[]} more The names that the server knows. */
export function seatsShown(offer, next, more) {
  const game = { ...offer.game, ...next };
  const keysOf = (/** @type {Game} */ table) => the.players(table).map(nameKey);
  const [keys, last, staying] = [game, offer.game, { ...game, ...offer.next }].map(keysOf);
  const known = (offer.isSwap ? [] : [...offer.known, ...more]).map((name) => ({
    name,
    key: nameKey(name),
  }));
  const listed = new Set(staying);
  const free = known.filter(({ key }) => !listed.has(key) && listed.add(key));
  // Those who have just lost come last. Nobody moves when another is picked.
  free.sort((a, b) => +last.includes(a.key) - +last.includes(b.key));
  const names = the.seatNames(game);
  const order = the.seatsClockwise(game).map((each) => names[each]);
  return {
    chips: free.map(({ name, key }) => ({ name, isSeated: keys.includes(key) })),
    faults: keys.map((key, i) =>
      key && keys.indexOf(key) < i ? "Two players have this name: add an initial." : "",
    ),
    clockwise: `Clockwise: ${order.join(", ")}. ${names[the.dealerSeat(game)]} deals.`,
  };
}

/** A known name takes the first empty seat, side by side, or leaves the one that it has.
 * @param {Offer} offer @param {string[]} names By seat. @param {string} name */
export function picked({ sides }, names, name) {
  const taken = names.map(nameKey).indexOf(nameKey(name));
  const empty = sides.flatMap(({ seats }) => seats).find((each) => !tidy(names[each]));
  return names.map((was, i) => (i === taken ? "" : taken < 0 && i === empty ? name : was));
}
