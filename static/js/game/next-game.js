// Beginning a game on this phone, and seating the table again for the next.
/** @import {Game, Side} from "../scoring/types.js" */
/** @import {Kept} from "./types.js" */
import { dealerSeat, hasPartners, players } from "../scoring/game.js";
import { BLANK_SIDE, same, timeAt, whole } from "./deals.js";
import { newKept } from "./kept.js";

/** For each seat, who moves there. Taken three times, the first for four tries every pairing.
 * @type {Record<number, string[]>} */
const SWAPS = { 4: ["0231", "0213"], 6: ["012453", "012534"] };

/** A game that the server has yet to hear of. Its id is also its first revision.
 * @param {Game} game @param {{id: string, key: string, scorebook?: string, parent?: Kept}} start
 * @param {number} at @returns {Kept} */
export function begun(game, { id, key, scorebook, parent }, at) {
  const { minutes } = game.rules;
  const ends_at = minutes ? timeAt(at + minutes * 60_000) : null;
  const first = { ...game, id, started: timeAt(at), ends_at };
  const kept = newKept({ uid: id, key, revision: id, game: first }, at);
  if (!parent) return { ...kept, start: { scorebook } };
  const ends = at < Date.parse(parent.night.ends) ? parent.night.ends : kept.night.ends;
  const night = { games: [], ends, previous: parent.uid };
  return {
    ...kept,
    start: { parent: parent.name },
    night,
    title: parent.title,
    isHolder: parent.isHolder,
  };
}

/** @param {string[]} names @param {string} name @returns {Side} */
const sideOf = (names, name = "") => ({ ...BLANK_SIDE, players: names, name });

/** The sides that players form, given clockwise. @param {string[]} names @param {number} sides */
export const seat = (names, sides) =>
  Array.from({ length: sides }, (_, side) => sideOf(names.filter((_, i) => i % sides === side)));

/** Whoever sits in them, the chairs keep their order and the deal goes on round. @param {Game} game */
export function rematch(game) {
  const sides = game.sides.map((side) => sideOf(side.players, side.name));
  return whole({ rules: game.rules, sides, dealer: dealerSeat(game), clockwise: game.clockwise });
}

/** The losers leave their seats empty. After a draw, everyone stays.
 * @param {Game} game @param {number | null} winner @returns {Game} */
export function winnersStay(game, winner) {
  const again = rematch(game);
  const empty = sideOf(game.sides[0].players.map(() => ""));
  return {
    ...again,
    sides: again.sides.map((side, i) => (winner === null || winner === i ? side : empty)),
  };
}

/** The other pairings, the usual one first. One that moves only blank names is none.
 * @param {Game} game @returns {Game[]} */
export function swaps(game) {
  const again = rematch(game);
  if (!hasPartners(game)) return [again];
  const names = players(game);
  const ways = SWAPS[names.length].map((way) => [...way].map((i) => names[Number(i)]));
  const moved = ways.filter(
    (way, i) => ![names, ...ways.slice(0, i)].some((other) => same(other, way)),
  );
  return (moved.length ? moved : [ways[0]]).map((way) => ({
    ...again,
    sides: seat(way, game.sides.length),
  }));
}
