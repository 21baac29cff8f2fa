// Undo and Redo are stacks of what this screen has shown.
/** @import {Event, Kept, Step} from "./types.js" */
import { nextNumber, onSheet } from "../scoring/game.js";
import { changesBetween, done, whoseBids } from "./changes.js";
import { blankDeal, withoutCards } from "./deals.js";
import { showing, told } from "./kept.js";
import { reopened, withHand } from "./moves.js";
import { withoutLastBid } from "./questions.js";
import { turnOf } from "./taps.js";

/** With an empty stack, it is the latest thing that the sheet shows.
 * @param {Kept} kept @returns {Step | null} */
export function stepToUndo(kept) {
  if (kept.undo.length) return kept.undo[kept.undo.length - 1];
  const { mine } = kept;
  const number = nextNumber(mine);
  /** @param {Kept["mine"]} game @param {Step["draft"]} draft */
  const backTo = (game, draft = null) => ({
    label: changesBetween(game, mine)[0].label,
    game,
    draft,
  });
  if (mine.stopped)
    return mine.hands.length ? backTo({ ...mine, stopped: null, forfeit: null }) : null;
  const { pad, taps, was } = turnOf({ ...kept, fix: null });
  const draft = withoutLastBid(pad, taps);
  if (was[0].bids.length) return backTo(withHand(mine, number, withoutCards(was)), draft);
  if (draft) return { label: `a bid in hand ${onSheet(mine, number)}`, draft };
  if (mine.in_play.length) return backTo(withHand(mine, number, blankDeal(mine, 0).hand));
  return mine.hands.length ? backTo(reopened(mine)) : null;
}

/** @param {Kept} kept @param {Event} event @returns {Kept} */
export function undo(kept, { at }) {
  if (kept.fix) {
    const past = kept.fix.past.slice(0, -1);
    const taps = kept.fix.past[past.length];
    return { ...kept, fix: taps ? { ...kept.fix, taps, past } : null };
  }
  const step = stepToUndo(kept);
  if (!step) return kept;
  const after = { ...restored(kept, step, "Took back", at), undo: kept.undo.slice(0, -1) };
  if (step.question)
    return { ...after, base: step.question.base, theirs: kept.theirs ?? kept.base };
  return { ...after, redo: [...kept.redo, wayBack(kept, step)] };
}

/** @param {Kept} kept @param {Event} event @returns {Kept} */
export function redo(kept, { at }) {
  const step = kept.redo[kept.redo.length - 1];
  if (!step) return kept;
  const after = restored(kept, step, "Put back", at);
  return { ...after, undo: [...kept.undo, wayBack(kept, step)], redo: kept.redo.slice(0, -1) };
}

/** @param {Kept} kept @param {Step} step @returns {Step} */
function wayBack({ mine, draft }, { label, game }) {
  return game ? { label, draft, game: mine } : { label, draft };
}

/** A game's id and start are the server's to give, and may have come since the step.
 * @param {Kept} kept @param {Step} step @param {"Took back" | "Put back"} verb @param {number} at */
function restored(kept, step, verb, at) {
  const { mine } = kept;
  const game = step.game ? { ...step.game, id: mine.id, started: mine.started } : mine;
  const after = { ...showing(kept, game), draft: step.draft };
  return told(after, done(verb, step.label) + whoseBids(mine, game), at);
}
