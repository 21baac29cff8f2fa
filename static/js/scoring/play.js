/** @import {Game, Side} from "./types.js" */
/** @typedef {Pick<Game, "rules" | "sides" | "dealer" | "clockwise">} Next What a game begins with. */
import { same } from "./facts.js";
import { dealerSeat, hasPartners, players } from "./game.js";

/** @type {Record<number, string[]>} */
const SWAPS = { 4: ["0231", "0213"], 6: ["012453", "012534"] };

/** @param {string[]} names @param {string} name @returns {Side} */
const sideOf = (names, name = "") => ({
  players: names,
  name,
  start_score: 0,
  start_bags: 0,
  start_sets: 0,
});

/** @param {string[]} names @param {number} sides */
export const seat = (names, sides) =>
  Array.from({ length: sides }, (_, side) => sideOf(names.filter((_, i) => i % sides === side)));

/** @param {Game} game @returns {Next} */
export const rematch = (game) => ({
  rules: game.rules,
  sides: game.sides.map((side) => sideOf(side.players, side.name)),
  dealer: dealerSeat(game),
  clockwise: game.clockwise,
});

/** @param {Game} game @param {number | null} winner @returns {Next} */
export function winnersStay(game, winner) {
  const [again, empty] = [rematch(game), sideOf(game.sides[0].players.map(() => ""))];
  return { ...again, sides: again.sides.map((side, i) => ((winner ?? i) === i ? side : empty)) };
}

/** @param {Game} game @returns {Next[]} */
export function swaps(game) {
  const [names, again, sides] = [players(game), rematch(game), game.sides.length];
  if (!hasPartners(game)) return [again];
  const moveTo = (/** @type {string} */ way) => [...way].map((i) => names[+i]);
  const ways = SWAPS[names.length].map(moveTo);
  const moved = ways.filter((way, i) => ![names, ...ways.slice(0, i)].some((w) => same(w, way)));
  return (moved.length ? moved : [ways[0]]).map((way) => ({ ...again, sides: seat(way, sides) }));
}
