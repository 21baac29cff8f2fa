// What each thing that happens at the table does to a game.
/** @import {Entry, Game, Hand} from "../scoring/types.js" */
import { isTimeUp } from "../scoring/endings.js";
import * as the from "../scoring/game.js";
import { score } from "../scoring/scorecard.js";
import { blankDeal, dealsOf, isPlayed, timeAt, withDeals } from "./deals.js";

/** The seat that deals some hands later, or earlier. @param {Game} game @param {number} hands */
export function dealerAfter(game, hands) {
  const seats = the.seatsClockwise(game);
  const place = seats.indexOf(the.dealerSeat(game)) + hands;
  return seats[((place % seats.length) + seats.length) % seats.length];
}

/** @param {Game} game @param {number} number @param {Hand} hand */
export function withHand(game, number, hand) {
  const deals = dealsOf(game);
  deals[number - 1].hand = hand;
  return withDeals(game, deals);
}

/** Once the hand in play has its tricks, the deal passes. After time is up, it is the last.
 * @param {Game} game @param {Hand} hand @param {{at: number, fresh: number}} tap @returns {Game} */
export function entered(game, hand, { at, fresh }) {
  const number = the.nextNumber(game);
  if (!isPlayed(hand)) return withHand(game, number, hand);
  const time = new Date(at).toISOString();
  const deals = dealsOf(game);
  deals[number - 1] = { ...deals[number - 1], hand, at: time };
  return {
    ...withDeals(game, [...deals, blankDeal(game, fresh)]),
    dealer: dealerAfter(game, 1),
    last_played: time,
    played_on: null,
    last_hand: game.last_hand ?? (isTimeUp(game, at) ? number : null),
  };
}

/** The last hand, back in play with its bids. @param {Game} game @returns {Game} */
export function reopened(game) {
  const deals = dealsOf(game).slice(0, -1);
  const last = deals[deals.length - 1];
  last.hand = last.hand.map((entry) => ({ ...entry, tricks: [] }));
  return { ...withDeals(game, deals), dealer: dealerAfter(game, -1) };
}

/** The deal stays where it is, and the hand's misdeals pass to the next.
 * @param {Game} game @param {number} number @returns {Game} */
export function withoutHand(game, number) {
  const deals = dealsOf(game);
  const [deleted] = deals.splice(number - 1, 1);
  deals[number - 1].misdeals += deleted.misdeals;
  const last = game.last_hand;
  return {
    ...withDeals(game, deals),
    dealer: the.dealerSeat(game),
    last_hand: last && number < last ? last - 1 : last,
  };
}

/** @param {Game} game @param {number} number @param {number} side @param {Partial<Entry>} ruling */
export function ruled(game, number, side, ruling) {
  const hand = [...the.handOf(game, number)];
  hand[side] = { ...hand[side], ...ruling };
  return withHand(game, number, hand);
}

/** The struck tricks may go to the other sides.
 * @param {Game} game @param {number} number @param {number} side @param {number} tricks */
export function renege(game, number, side, tricks, isAwarded = false) {
  const plus = (/** @type {number} */ held) => Math.min(held + tricks, the.tricksOf(game));
  const hand = the.handOf(game, number).map((entry, each) => {
    if (each === side) return { ...entry, penalty_tricks: plus(entry.penalty_tricks) };
    return isAwarded ? { ...entry, awarded_tricks: plus(entry.awarded_tricks) } : entry;
  });
  return withHand(game, number, hand);
}

/** An award goes with the renege that it was for.
 * @param {Game} game @param {number} number @param {number} side @param {string} kind Its line's. */
export function withoutRuling(game, number, side, kind) {
  if (kind === "adjustment") return ruled(game, number, side, { adjust: 0, note: "" });
  if (kind === "award") return ruled(game, number, side, { awarded_tricks: 0 });
  const hand = the
    .handOf(game, number)
    .map((entry, each) =>
      each === side ? { ...entry, penalty_tricks: 0 } : { ...entry, awarded_tricks: 0 },
    );
  return withHand(game, number, hand);
}

/** @param {Game} game @param {number} number @param {number} side @param {number} points @param {string} why */
export function adjustment(game, number, side, points, why) {
  const { adjust, note } = the.handOf(game, number)[side];
  const notes = [note, why.trim().replace(/\s+/g, " ")].filter(Boolean);
  return ruled(game, number, side, { adjust: adjust + points, note: notes.join("; ") });
}

/** The bids and any renege are thrown in. Agreed points stand, since no card earned them.
 * @param {Game} game @param {boolean} passesTheDeal @returns {Game} */
export function misdeal(game, passesTheDeal) {
  const deals = dealsOf(game);
  const inPlay = deals[game.hands.length];
  inPlay.hand = inPlay.hand.map(({ adjust, note }) => ({ ...the.BLANK_ENTRY, adjust, note }));
  inPlay.misdeals += 1;
  return { ...withDeals(game, deals), dealer: dealerAfter(game, passesTheDeal ? 1 : 0) };
}

/** @param {Game} game @param {number} number The hand that it came before. */
export function withoutMisdeal(game, number) {
  const deals = dealsOf(game);
  deals[number - 1].misdeals = Math.max(deals[number - 1].misdeals - 1, 0);
  return withDeals(game, deals);
}

/** Points agreed for the hand in play go to the last one, unless they would end the game themselves.
 * @param {Game} game @param {Game["stopped"]} stopped @param {number | null} forfeit @returns {Game} */
export function stop(game, stopped, forfeit = null) {
  const last = game.hands.length;
  if (!stopped || !last) return { ...game, stopped, forfeit };
  /** @type {Game} */
  let counted = { ...game, stopped: null, forfeit: null };
  for (const [side, { adjust, note }] of game.in_play.entries()) {
    counted = adjustment(counted, last, side, adjust, note);
    counted = withoutRuling(counted, last + 1, side, "adjustment");
  }
  return { ...(score(counted).ending ? game : counted), stopped, forfeit };
}

/** @param {Game} game @param {boolean} isLast @returns {Game} */
export function lastHand(game, isLast) {
  return { ...game, last_hand: isLast ? the.nextNumber(game) : null };
}

/** More time clears the last hand.
 * @param {Game} game @param {number} minutes @param {number} now @returns {Game} */
export function clock(game, minutes, now) {
  const end = now + minutes * 60_000;
  const isLonger = minutes > 0 && (!game.ends_at || isTimeUp(game, end));
  return { ...game, ends_at: timeAt(end), last_hand: isLonger ? null : game.last_hand };
}
