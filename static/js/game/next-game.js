// Beginning a game on this phone, and seating the table again for the next.
/** @import {Game, Side} from "../scoring/types.js" */
/** @import {Copy} from "./types.js" */
import { dealerSeat, hasPartners, players } from "../scoring/game.js";
import { newCopy } from "./copy.js";
import { isEqual } from "./equal.js";
import { BLANK_SIDE, fromFile, isoSeconds } from "./file.js";

/** The ways to swap partners, by the number of players. Each lists, seat by seat, the seat that its
 * new player comes from. Taken three times, the first way for four players tries every pairing.
 * @type {Record<number, string[]>} */
const SWAPS = { 4: ["0231", "0213"], 6: ["012453", "012534"] };

/** The copy of a game that the server has yet to hear of. Its id is also its first revision.
 * @param {Game} game @param {{id: string, key: string, scorebook?: string, parent?: Copy}} start
 * @param {number} at @returns {Copy} */
export function beginGame(game, { id, key, scorebook, parent }, at) {
  const { minutes } = game.rules;
  const ends_at = minutes ? isoSeconds(at + minutes * 60_000) : null;
  const base = { id, game: { ...game, id, started: isoSeconds(at), ends_at } };
  const copy = newCopy(id, key, base, at);
  if (!parent) return { ...copy, sync: { state: "new", base, scorebook } };

  const { title, isHolder, night } = parent.about;
  const ends = at < Date.parse(night.ends) ? night.ends : copy.about.night.ends;
  return {
    ...copy,
    sync: { state: "new", base, parent: parent.localId },
    about: { ...copy.about, title, isHolder, night: { games: [], ends, previous: parent.uid } },
  };
}

/** @param {string[]} names @param {string} name @returns {Side} */
const newSide = (names, name = "") => ({ ...BLANK_SIDE, players: names, name });

/** The sides that players form, given clockwise. @param {string[]} names @param {number} sides */
export const seatPlayers = (names, sides) =>
  Array.from({ length: sides }, (_, side) => newSide(names.filter((_, i) => i % sides === side)));

/** Whoever sits in them, the chairs keep their order and the deal goes on round. @param {Game} game */
export function rematch(game) {
  const sides = game.sides.map((side) => newSide(side.players, side.name));
  return fromFile({
    rules: game.rules,
    sides,
    dealer: dealerSeat(game),
    clockwise: game.clockwise,
  });
}

/** The losers leave their seats empty. After a draw, everyone stays.
 * @param {Game} game @param {number | null} winner @returns {Game} */
export function winnersStay(game, winner) {
  const again = rematch(game);
  const empty = newSide(game.sides[0].players.map(() => ""));
  return {
    ...again,
    sides: again.sides.map((side, i) => (winner === null || winner === i ? side : empty)),
  };
}

/** The other pairings, the usual one first. A swap that moves only blank names is left out.
 * @param {Game} game @returns {Game[]} */
export function swaps(game) {
  const again = rematch(game);
  if (!hasPartners(game)) return [again];
  const names = players(game);
  const ways = SWAPS[names.length].map((way) => [...way].map((i) => names[Number(i)]));
  const moved = ways.filter(
    (way, i) => ![names, ...ways.slice(0, i)].some((other) => isEqual(other, way)),
  );
  return (moved.length ? moved : [ways[0]]).map((way) => ({
    ...again,
    sides: seatPlayers(way, game.sides.length),
  }));
}
