// Undo and Redo are stacks of what this screen has shown.
/** @import {Game} from "../scoring/types.js" */
/** @import {Copy, Event, Step, Taps} from "./types.js" */
import { misdealsBefore, nextNumber, onSheet } from "../scoring/game.js";
import { changesBetween, renamingsBetween } from "./changes.js";
import { latestRevision, withGame, withHistory, withNotice } from "./copy.js";
import { removeMisdeal, reopenLastHand, setHand } from "./moves.js";
import { withoutLastBid } from "./pad.js";
import { withIdentityOf } from "./replies.js";
import { blankHand, hasBids } from "./slots.js";
import { openHandOf } from "./taps.js";

/** @param {Copy} copy @returns {Step | null} */
export function stepToUndo(copy) {
  const { undo } = copy.history;
  return undo[undo.length - 1] ?? latestThingOnSheet(copy);
}

/** With an empty stack, Undo takes back whatever the sheet shows as the latest thing.
 * @param {Copy} copy @returns {Step | null} */
function latestThingOnSheet(copy) {
  const { mine } = copy;
  /** @param {Game} game @param {Taps | null} draft */
  const backTo = (game, draft = null) => ({ change: changesBetween(game, mine)[0], game, draft });
  if (mine.stopped) {
    return mine.hands.length ? backTo({ ...mine, stopped: null, forfeit: null }) : null;
  }
  const number = nextNumber(mine);
  const { pad, taps, recorded } = openHandOf({ ...copy, correction: null });
  const draft = withoutLastBid(pad, taps);
  if (hasBids(recorded)) {
    const unbid = recorded.map((entry) => ({ ...entry, bids: [] }));
    return backTo(setHand(mine, number, unbid), draft);
  }
  if (draft) return { change: { kind: "lastBid", hand: onSheet(mine, number) }, draft };
  if (mine.in_play.length) return backTo(setHand(mine, number, blankHand(mine)));
  if (misdealsBefore(mine)[number - 1]) return backTo(removeMisdeal(mine, number));
  return mine.hands.length ? backTo(reopenLastHand(mine)) : null;
}

/** @param {Copy} copy @param {Event} event @returns {Copy} */
export function undo(copy, { at }) {
  if (copy.correction) {
    const past = copy.correction.past.slice(0, -1);
    const taps = copy.correction.past[past.length];
    return { ...copy, correction: taps ? { ...copy.correction, taps, past } : null };
  }
  const step = stepToUndo(copy);
  if (!step) return copy;
  const { history } = copy;
  const undone = withHistory(applyStep(copy, step, "undone", at), {
    undo: history.undo.slice(0, -1),
  });
  if (!step.conflict)
    return withHistory(undone, { redo: [...history.redo, reverseOf(step, copy)] });
  // What Redo holds was made from their sheet, and would settle the conflict without a choice.
  const { base } = step.conflict;
  return {
    ...withHistory(undone, { redo: [] }),
    sync: { state: "conflict", base, theirs: latestRevision(copy) },
  };
}

/** @param {Copy} copy @param {Event} event @returns {Copy} */
export function redo(copy, { at }) {
  const { history } = copy;
  const step = history.redo[history.redo.length - 1];
  if (!step) return copy;
  return withHistory(applyStep(copy, step, "redone", at), {
    undo: [...history.undo, reverseOf(step, copy)],
    redo: history.redo.slice(0, -1),
  });
}

/** The step that leads back to the copy as it is now. @param {Step} step @param {Copy} copy @returns {Step} */
function reverseOf({ change, game }, { mine, draft }) {
  return game ? { change, draft, game: mine } : { change, draft };
}

/** @param {Copy} copy @param {Step} step @param {"undone" | "redone"} kind @param {number} at */
function applyStep(copy, step, kind, at) {
  const game = withIdentityOf(copy.mine, step.game ?? copy.mine);
  const renamings = renamingsBetween(copy.mine, game);
  const restored = { ...withGame(copy, game, at), draft: step.draft };
  return withNotice(restored, { kind, changes: [step.change], renamings, at });
}
