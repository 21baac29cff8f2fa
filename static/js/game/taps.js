// What a tap on the pad does. Complete bids and a complete hand go into the game. Until then, the
// taps are a draft.
/** @import {Game, Hand} from "../scoring/types.js" */
/** @import {Change, Copy, Event, Taps} from "./types.js" */
import { handOf, isNil, nextNumber, numberOf } from "../scoring/game.js";
import { score } from "../scoring/scorecard.js";
import { changesBetween, isOrdinary } from "./changes.js";
import { isLate, withGame, withHistory, withNotice, withUndoStep } from "./copy.js";
import { isEqual } from "./equal.js";
import { finishHand, setHand } from "./moves.js";
import {
  handFromTaps,
  meaningOfKey,
  nextBidQuestion,
  nextQuestion,
  noTaps,
  padFor,
  seatsOnSide,
  withAnswer,
} from "./pad.js";
import { bidsOf, isFinished } from "./slots.js";

/** The hand that the pad is on, which is one being corrected or else the hand in play. `recorded`
 * is what the game holds of it. @param {Copy} copy */
export function openHandOf({ mine, draft, correction }) {
  const card = score(mine);
  const number = correction ? numberOf(mine, correction.handId) : nextNumber(mine);
  const recorded = handOf(mine, number);
  const pad = padFor(card, number, recorded);
  const taps = correction?.taps ?? draft ?? noTaps(pad);
  return { card, number, recorded, pad, taps, question: nextQuestion(pad, taps) };
}

/** Shows a game that the player has changed on this phone, with a step for Undo.
 * @param {Copy} copy @param {Game} game @param {number} at @returns {Copy} */
export function applyMove(copy, game, at) {
  const [change] = changesBetween(copy.mine, game);
  const closed = { ...copy, correction: null };
  if (!change) return closed;
  const step = { change, game: copy.mine, draft: copy.draft };
  const moved = withGame(withUndoStep(closed, step), game, at);
  return isOrdinary(change) ? moved : withNotice(moved, { kind: "saved", changes: [change], at });
}

/** @param {Copy} copy @param {Taps} taps @param {Change} change @param {Event} event @returns {Copy} */
function applyTaps(copy, taps, change, event) {
  const { number, recorded, pad, taps: tapsBefore } = openHandOf(copy);
  const hand = handFromTaps(pad, taps, recorded);
  const hasNewBids = !nextBidQuestion(pad, taps) && !isEqual(bidsOf(hand), bidsOf(recorded));
  const { correction, mine } = copy;
  if (correction) {
    const corrected = hasNewBids ? withTricksKept(hand, recorded) : hand;
    if (isFinished(corrected)) return applyMove(copy, setHand(mine, number, corrected), event.at);
    return { ...copy, correction: { ...correction, taps, past: [...correction.past, tapsBefore] } };
  }
  if (isFinished(hand)) return applyFinishedHand(copy, hand, event);
  if (hasNewBids) return applyMove(copy, setHand(mine, number, hand), event.at);
  return { ...withUndoStep(copy, { change, draft: copy.draft }), draft: taps };
}

/** A corrected bid leaves the hand's tricks, unless a nil has moved and needs its own count.
 * @param {Hand} hand @param {Hand} recorded */
function withTricksKept(hand, recorded) {
  const nilsOf = (/** @type {Hand} */ each) =>
    each.map(({ bids }) => [...bids.keys()].filter((place) => isNil(bids[place])));
  if (isFinished(hand) || !isEqual(nilsOf(hand), nilsOf(recorded))) return hand;
  return hand.map((entry, side) => ({ ...entry, tricks: recorded[side].tricks }));
}

/** A hand's tricks are one step to Undo, however many taps they took.
 * @param {Copy} copy @param {Hand} hand @param {Event} event */
function applyFinishedHand(copy, hand, { at, freshId }) {
  const { undo } = copy.history;
  const upToTheBids = undo.slice(0, undo.findLastIndex((step) => step.game) + 1);
  const game = finishHand(copy.mine, hand, { at, freshId, isLate: isLate(copy, at) });
  return applyMove({ ...withHistory(copy, { undo: upToTheBids }), draft: null }, game, at);
}

/** Turning to another question is nothing to undo. @param {Copy} copy @param {Taps} taps @returns {Copy} */
function turnQuestion(copy, taps) {
  const { correction } = copy;
  return correction ? { ...copy, correction: { ...correction, taps } } : { ...copy, draft: taps };
}

/** @type {Record<string, (copy: Copy, event: Event) => Copy>} */
export const PAD_TAPS = {
  key(copy, event) {
    const { pad, taps, question } = openHandOf(copy);
    if (!question) return copy;
    if (event.key === "blind") {
      return applyTaps(copy, { ...taps, blind: !taps.blind }, { kind: "blindTap" }, event);
    }
    const value =
      question.kind === "who" ? event.key : meaningOfKey(pad, taps, question, event.key);
    if (value === null) return copy;
    const kind = question.kind === "own" || question.kind === "won" ? "tricksTap" : "bidTap";
    const answered = withAnswer(pad, taps, question, value);
    return applyTaps(copy, answered, { kind, name: question.name }, event);
  },

  /** Asks for a seat's bid, out of turn or again. A second tap leaves a bid as it was. */
  seat(copy, event) {
    const { bids, team, changing } = openHandOf(copy).taps;
    const taps = { bids, team, own: {}, won: {}, changing: event.seat };
    if (bids[event.seat] === null) return turnQuestion(copy, taps);
    if (changing === event.seat) taps.changing = null;
    return applyTaps(copy, taps, { kind: "seatTap" }, event);
  },

  /** Turns the question of tricks to another side. */
  side(copy, { side }) {
    const { taps } = openHandOf(copy);
    const won = { ...taps.won };
    delete won[side];
    return turnQuestion(copy, { ...taps, won, side });
  },

  /** Has a side give one bid between its partners, in this hand only. */
  oneBid(copy, event) {
    const { pad, taps } = openHandOf(copy);
    const hasBid = seatsOnSide(pad, event.side).some((seat) => taps.bids[seat] !== null);
    const team = taps.team.map((isTeam, side) => isTeam || side === event.side);
    const next = { bids: taps.bids, team, own: {}, won: {}, changing: hasBid ? event.side : null };
    return applyTaps(copy, next, { kind: "oneBidTap" }, event);
  },

  /** Opens a finished hand on the pad. With no `handId`, it closes the one that is open. */
  correct(copy, { handId }) {
    const number = numberOf(copy.mine, handId);
    const hand = copy.mine.hands[number - 1];
    if (!hand) return { ...copy, correction: null };
    const taps = noTaps(padFor(score(copy.mine), number, hand));
    return { ...copy, correction: { handId, taps, past: [] } };
  },
};
