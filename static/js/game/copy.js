// This phone's copy of one game: making one, reading its state, and the steps that every change
// to it shares.
/** @import {Game} from "../scoring/types.js" */
/** @import {Copy, Notice, Revision, Step} from "./types.js" */
import { isTimeUp } from "../scoring/endings.js";
import { handOf, isUnbid, nextNumber, numberOf } from "../scoring/game.js";
import { score } from "../scoring/scorecard.js";
import { changesBetween } from "./changes.js";
import { isEqual } from "./equal.js";
import { isoSeconds } from "./file.js";
import { bidsAndTricksOf, bidsOf } from "./slots.js";

const GAMES_TO_UNDO = 20;
const NIGHT_MS = 12 * 3_600_000;

/** @param {string} uid @param {string} key @param {Revision} base @param {number} at @returns {Copy} */
export function newCopy(uid, key, base, at) {
  const night = { games: [], ends: isoSeconds(at + NIGHT_MS), previous: null };
  const title = base.game.rules.name;
  return {
    localId: uid,
    uid,
    key,
    mine: base.game,
    sync: { state: "idle", base },
    link: { state: "open" },
    about: { tag: "", title, night, isHolder: true, changedAt: at, heardAt: 0 },
    draft: null,
    correction: null,
    history: { undo: [], redo: [], handsInTime: 0 },
    notice: null,
    changedAt: at,
    usedAt: at,
  };
}

/** The server's latest revision, as far as this phone knows. @param {Copy} copy */
export const latestRevision = ({ sync }) => (sync.state === "conflict" ? sync.theirs : sync.base);

/** The `localId` of the game before a rematch that is yet to be sent, or else "".
 * @param {Copy} copy */
export const parentIdOf = ({ sync }) => (sync.state === "new" && sync.parent) || "";

/** @param {Copy} copy */
export const isLinkDead = ({ link }) => link.state === "closed" || link.state === "missing";

/** @param {Copy} copy */
export function hasChanges({ mine, sync }) {
  return sync.state === "saving" || sync.state === "conflict" || !isEqual(mine, sync.base.game);
}

/** Whether this phone has anything that the server lacks. @param {Copy} copy */
export function hasUnsent(copy) {
  const { link, sync, mine } = copy;
  if (hasChanges(copy)) return true;
  if (isLinkDead(copy)) return link.state === "missing" && mine.hands.length > 0;
  return sync.state === "new" || link.state === "withdrawing";
}

/** Whether the hand in play would finish after the clock has run out. A hand that was finished in
 * time is still in time when it is undone and tapped again. @param {Copy} copy @param {number} now */
export function isLate({ mine, history }, now) {
  return isTimeUp(mine, now) && nextNumber(mine) > history.handsInTime;
}

/** @param {Copy} copy @param {Partial<Copy["history"]>} changed @returns {Copy} */
export const withHistory = (copy, changed) => ({
  ...copy,
  history: { ...copy.history, ...changed },
});

/** @param {Copy} copy */
export const withoutUndo = (copy) => withHistory(copy, { undo: [], redo: [] });

/** @param {Copy} copy @param {Notice} notice @returns {Copy} */
export const withNotice = (copy, notice) => ({ ...copy, notice });

/** Puts a step on the stack for Undo, and empties Redo. @param {Copy} copy @param {Step} step */
export function withUndoStep(copy, step) {
  const steps = [...copy.history.undo, step];
  const gameSteps = steps.filter((each) => each.game);
  const oldest = steps.indexOf(gameSteps[gameSteps.length - GAMES_TO_UNDO]);
  return withHistory(copy, { undo: steps.slice(Math.max(oldest, 0)), redo: [] });
}

/** Makes another game the one that the screen shows. Taps that no longer fit it are dropped.
 * @param {Copy} copy @param {Game} game @param {number} at @returns {Copy} */
export function withGame(copy, game, at) {
  const { mine, sync, draft, correction } = copy;
  if (isEqual(mine, game)) return copy;
  const hasSameRules = isEqual(mine.rules, game.rules);
  const isDraftValid = draft && hasSameRules && hasSameHandInPlay(mine, game);
  const isCorrectionValid =
    correction && hasSameRules && hasSameHand(mine, game, correction.handId);
  return {
    ...withHistory(copy, { handsInTime: countHandsInTime(copy, game) }),
    mine: game,
    sync: sync.state === "refused" ? { state: "idle", base: sync.base } : sync,
    draft: isDraftValid ? draft : null,
    correction: isCorrectionValid ? correction : null,
    changedAt: at,
  };
}

/** @param {Game} before @param {Game} after */
function hasSameHandInPlay(before, after) {
  /** @param {Game} game */
  function inPlay(game) {
    const number = nextNumber(game);
    return [bidsOf(handOf(game, number)), isUnbid(game, number), game.misdeals.length];
  }
  const hasPlayedOn = after.hands.length > before.hands.length;
  return !hasPlayedOn && isEqual(inPlay(before), inPlay(after)) && !score(after).ending;
}

/** @param {Game} before @param {Game} after @param {number} handId */
function hasSameHand(before, after, handId) {
  const handIn = (/** @type {Game} */ game) => game.hands[numberOf(game, handId) - 1] ?? [];
  return isEqual(bidsAndTricksOf(handIn(before)), bidsAndTricksOf(handIn(after)));
}

/** An undone hand keeps its claim to have been in time, and a deleted one does not.
 * @param {Copy} copy @param {Game} game The next game. */
function countHandsInTime({ mine, history }, game) {
  if (game.hands.length >= mine.hands.length) return history.handsInTime;
  if (changesBetween(mine, game).some(({ kind }) => kind === "deletion")) return 0;
  const inTime = mine.times.filter((time) => !isTimeUp(mine, Date.parse(time ?? "")));
  return Math.max(history.handsInTime, inTime.length);
}
