/** @import {Ending, Entry, Game, Hand, Rules, Standing} from "./types.js" */
import { contract, onSheet, tricksOf, won } from "./game.js";
import { countedTricks, has, starting, TEN_BID } from "./scorer.js";

/** @param {Game} game @param {number} number @param {Hand} hand @param {Standing[]} after @returns {Ending | null} */
export function endingAfter(game, number, hand, after) {
  const rules = game.rules;
  const sides = [...after.keys()];
  const boston = hand.findIndex((entry, side) => winsByBoston(game, entry, after[side]));
  if (boston >= 0) return { reason: "boston", winner: boston };

  const short = shortInFirstHand(game, number, hand);
  const stillIn = sides.filter((side) => !short.includes(side) && !isOut(rules, after[side]));
  /** @type {Ending["reason"]} */
  let reason;
  if (stillIn.length < sides.length) reason = "out";
  else if (after.some((standing) => hasReachedTarget(rules, standing))) reason = "target";
  else if (rules.hand_limit && onSheet(game, number) >= rules.hand_limit) reason = "hand_limit";
  else if (game.last_hand && number >= game.last_hand) reason = "last_hand";
  else return null;
  const winner = leader(after, stillIn.length ? stillIn : sides);
  return winner === null ? null : { reason, winner };
}

/** @param {Game} game @param {number} at */
export const isTimeUp = (game, at) => at > Date.parse(game.ends_at ?? "");

/** @param {Game} game */
export function isDecidedAtStart(game) {
  const start = game.sides.map((side) => starting(game.rules, side));
  return endingAfter(game, 0, [], start) !== null;
}

/** @param {Game} game @param {Standing[]} standings @returns {Ending | null} */
export function endingByStop(game, standings) {
  if (game.forfeit !== null) {
    const others = [...standings.keys()].filter((side) => side !== game.forfeit);
    return { reason: "forfeit", winner: leader(standings, others) };
  }
  if (!game.stopped) return null;
  return { reason: "stopped", winner: game.stopped === "leader" ? leader(standings) : null };
}

/** @param {Standing[]} standings */
export function leader(standings, among = [...standings.keys()]) {
  const top = Math.max(...among.map((side) => standings[side].total));
  const best = among.filter((side) => standings[side].total === top);
  return best.length === 1 ? best[0] : null;
}

/** @param {Rules} rules @param {Standing} standing */
export const hasReachedTarget = (rules, standing) =>
  rules.win_score !== null && standing.total >= rules.win_score;

/** @param {Rules} rules @param {Standing} standing */
export const setLimits = (rules, standing) =>
  [
    { sets: standing.sets, limit: rules.sets_to_lose ?? 0, in_a_row: rules.sets_in_a_row },
    { sets: standing.all_sets, limit: rules.sets_in_all ?? 0, in_a_row: false },
  ].filter(({ limit }) => limit);

/** @param {Rules} rules @param {Standing} standing */
export function isOut(rules, standing) {
  const tooLow = rules.lose_score !== null && standing.total <= rules.lose_score;
  return tooLow || setLimits(rules, standing).some(({ sets, limit }) => sets >= limit);
}

/** @param {Game} game @param {number} number @param {Hand} hand */
export function shortInFirstHand(game, number, hand) {
  const least = game.rules.first_hand_min;
  if (!least || number !== 1 || game.start_hands || hand[0].bids.length) return [];
  return [...hand.keys()].filter((side) => countedTricks(game.rules, hand[side]) < least);
}

/** @param {Game} game @param {Entry} entry */
export const isBoston = (game, entry) => won(entry) === tricksOf(game) && !entry.penalty_tricks;

/** @param {Game} game @param {Entry} entry @param {Standing} after */
function winsByBoston(game, entry, after) {
  const wins = game.rules.boston_wins;
  if (wins === "never" || !isBoston(game, entry)) return false;
  if (wins === "bid") return contract(entry) === tricksOf(game) && !has(after, "set");
  return wins === "always" || contract(entry) >= TEN_BID;
}
