// A game as a list of deals, the last of them in play.
/** @import {Game, Hand} from "../scoring/types.js" */
/** @import {Deal} from "./types.js" */
import { BLANK_ENTRY, handOf, misdealsBefore } from "../scoring/game.js";

export const BLANK_SIDE = { name: "", start_score: 0, start_bags: 0, start_sets: 0 };

const BLANK_GAME = {
  id: "",
  hands: [],
  in_play: [],
  misdeals: [],
  times: [],
  start_hands: 0,
  dealer: null,
  clockwise: null,
  stopped: null,
  forfeit: null,
  started: null,
  last_played: null,
  played_on: null,
  last_hand: null,
  ends_at: null,
};

/** Whether two JSON values are equal, whatever the order of their keys.
 * @param {any} a @param {any} b @returns {boolean} */
export function same(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

/** A time in whole seconds, as the server writes it. @param {number} ms */
export const timeAt = (ms) => new Date(ms).toISOString().replace(/\.\d+/, "");

/** @param {Hand} hand */
export const isPlayed = (hand) => hand[0].tricks.length > 0;

/** @param {Hand} hand */
export const hasCards = (hand) => isPlayed(hand) || hand[0].bids.length > 0;

/** @param {Hand} hand */
export const isBlank = (hand) => hand.every((entry) => same(entry, BLANK_ENTRY));

/** @param {Hand} hand */
export const bidsOf = (hand) => hand.map((entry) => entry.bids);

/** @param {Hand} hand */
export const cardsOf = (hand) => hand.map(({ bids, tricks }) => ({ bids, tricks }));

/** @param {Hand} hand @returns {Hand} */
export const withoutCards = (hand) => hand.map((entry) => ({ ...entry, bids: [], tricks: [] }));

/** @param {Game} game @param {number} id @returns {Deal} */
export function blankDeal(game, id) {
  return { id, hand: game.sides.map(() => BLANK_ENTRY), at: null, misdeals: 0, isLast: false };
}

/** @param {Game} game @returns {Deal[]} */
export function dealsOf(game) {
  return misdealsBefore(game).map((misdeals, index) => ({
    id: game.deals[index],
    hand: handOf(game, index + 1),
    at: game.times[index] ?? null,
    misdeals,
    isLast: game.last_hand === index + 1,
  }));
}

/** @param {Game} game @param {Deal[]} deals @returns {Game} */
export function withDeals(game, deals) {
  const played = deals.slice(0, -1);
  const inPlay = deals[played.length].hand;
  const last = deals.findIndex((deal) => deal.isLast);
  return {
    ...game,
    hands: played.map((deal) => deal.hand),
    in_play: isBlank(inPlay) ? [] : inPlay,
    deals: deals.map((deal) => deal.id),
    misdeals: deals.flatMap((deal) => Array(deal.misdeals).fill(deal.id)),
    times: played.map((deal) => deal.at),
    last_hand: last < 0 ? game.last_hand : last + 1,
  };
}

/** A game file with every key that it leaves out. @param {any} file @returns {Game} */
export function whole(file) {
  const game = { ...BLANK_GAME, ...file };
  const filled = (/** @type {Hand} */ hand) => hand.map((entry) => ({ ...BLANK_ENTRY, ...entry }));
  game.sides = game.sides.map((/** @type {object} */ side) => ({ ...BLANK_SIDE, ...side }));
  if (game.forfeit !== null) game.stopped = "leader";
  game.hands = game.hands.map(filled);
  game.in_play = filled(game.in_play);
  game.deals ??= Array.from({ length: game.hands.length + 1 }, (_, index) => index + 1);
  return withDeals(game, dealsOf(game));
}
