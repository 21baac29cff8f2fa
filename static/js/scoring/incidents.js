/** @import {Amend, Card, Edit, Entry, Facts, Game, Misdeal, Stop, Stopped} from "./types.js" */
import { gameOf, timeAt } from "./facts.js";
import { handOf, nextNumber, tricksOf } from "./game.js";
import { apply } from "./ledger.js";
import { played, score } from "./scorecard.js";

const USUAL_RENEGE = 3;
const inPlay = (/** @type {Game} */ game) => game.deals[game.hands.length];

/** @param {Card} card */
export function usualHand(card) {
  const isBid = !card.ending && card.game.in_play[0]?.bids.length;
  return isBid || !played(card) ? nextNumber(card.game) : played(card);
}

/** @param {Game} game @param {number} number @param {number} side @param {Partial<Entry>} ruled @returns {Edit} */
export function ruling(game, number, side, ruled) {
  const was = handOf(game, number);
  const now = was.map((entry, each) => (each === side ? { ...entry, ...ruled } : entry));
  return { type: "edit", deal: game.deals[number - 1], was, now };
}

/** @param {Game} game @param {number} number @param {number} side @param {number | null} tricks @param {boolean} isSet */
export function renege(game, number, side, tricks, isSet) {
  let struck = isSet ? tricksOf(game) : tricks || USUAL_RENEGE;
  struck += handOf(game, number)[side].penalty_tricks;
  return ruling(game, number, side, { penalty_tricks: Math.min(struck, tricksOf(game)) });
}

/** @param {Game} game @param {number} number @param {number} side @param {number} points @param {string} note */
export function adjustment(game, number, side, points, note) {
  const entry = handOf(game, number)[side];
  const notes = [entry.note, note.trim().replace(/\s+/g, " ")].filter(Boolean).join("; ");
  return ruling(game, number, side, { adjust: entry.adjust + points, note: notes });
}

/** @param {Game} game @param {boolean} pass_deal @returns {Misdeal} */
export const misdeal = (game, pass_deal) => ({ type: "misdeal", deal: inPlay(game), pass_deal });

/** @param {Game} game @param {Stopped} now @returns {Stop} */
export const stop = (game, now) => ({ type: "stop", deal: inPlay(game), was: game.stopped, now });

/** @param {Facts} facts */
export function ifStopped(facts) {
  const command = { ...stop(gameOf(facts), "leader"), id: "", by: "", seen: 0, at: "" };
  return score(gameOf(apply({ facts, steps: [], version: 0 }, command).ledger.facts));
}

/** @param {Game} game @param {boolean} isLast @returns {Amend} */
export const lastHand = (game, isLast) => ({
  type: "amend",
  was: { last_hand: game.last_hand },
  now: { last_hand: isLast ? nextNumber(game) : null },
});

/** @param {Game} game @param {number} minutes @param {number} now @returns {Amend} */
export function clock({ ends_at, last_hand }, minutes, now) {
  const end = now + minutes * 60_000;
  const isLonger = minutes && (!ends_at || end > Date.parse(ends_at));
  const moved = { ends_at: timeAt(end), last_hand: isLonger ? null : last_hand };
  return { type: "amend", was: { ends_at, last_hand }, now: moved };
}
