// Start here. `reduce` gives the next state of this phone's copy of a game, after one tap or one
// reply from the server. Nothing in this folder draws, stores or sends.
/** @import {Copy, Event} from "./types.js" */
import { score } from "../scoring/scorecard.js";
import { isOrdinary } from "./changes.js";
import { isLinkDead, latestRevision, withNotice } from "./copy.js";
import { isEqual } from "./equal.js";
import {
  applyPage,
  applyServerReply,
  chooseResult,
  isNews,
  requestOf,
  tryToMerge,
} from "./replies.js";
import { applyMove, PAD_TAPS } from "./taps.js";
import { redo, undo } from "./undo.js";

/** A tap leaves news on the screen until there has been this long to read it. */
const GLANCE_MS = 2000;

/** @type {Record<string, (copy: Copy, event: Event) => Copy>} */
const TAPS = {
  ...PAD_TAPS,
  undo,
  redo,
  choose: chooseResult,
  move: (copy, { move, at }) => applyMove(copy, move(copy.mine), at),
  withdraw: (copy, { backTo }) => ({ ...copy, link: { state: "withdrawing", backTo } }),
};

/** @type {Record<string, (copy: Copy, event: Event) => Copy>} */
const OTHER_EVENTS = {
  pageOpened: applyPage,
  serverReplied: applyServerReply,
  message: (copy, { text, at }) => withNotice(copy, { kind: "message", changes: [], text, at }),
  withdrawalRefused: (copy) => ({ ...copy, link: { state: "open" } }),

  saveSent(copy, { id }) {
    const { sync, mine } = copy;
    if (sync.state !== "idle") return copy;
    return { ...copy, sync: { state: "saving", base: sync.base, sent: { id, game: mine } } };
  },

  /** If mine has changed since that save, the server may well take it now. */
  saveRefused(copy, { cause }) {
    if (copy.sync.state !== "saving") return copy;
    const { base, sent } = copy.sync;
    const isStillMine = isEqual(sent.game, copy.mine);
    return {
      ...copy,
      sync: isStillMine ? { state: "refused", base, cause } : { state: "idle", base },
    };
  },

  /** A rematch that was being taken back has nothing left to send. */
  linkFailed(copy, { state, cause, at }) {
    const about = { ...copy.about, tag: "", heardAt: at };
    if (copy.link.state !== "withdrawing") return { ...copy, about, link: { state, cause } };
    const base = latestRevision(copy);
    const link = /** @type {const} */ ({ state: "closed", cause });
    return { ...copy, about, link, mine: base.game, sync: { state: "idle", base } };
  },
};

/** @param {Copy} copy @param {Event} event @returns {Copy} */
export function reduce(copy, event) {
  const isOutOfDate = event.request && !isEqual(event.request, requestOf(copy));
  if (isOutOfDate) return copy;
  const next = event.type in TAPS ? applyTap(copy, event) : OTHER_EVENTS[event.type](copy, event);
  return noteNewResult(copy, next);
}

/** @param {Copy} copy @param {Event} event */
function applyTap(copy, event) {
  if (isLinkDead(copy)) return copy;
  const isUnread = isNews(copy, event.at) && event.at - (copy.notice?.at ?? 0) < GLANCE_MS;
  const before = { ...copy, notice: isUnread ? copy.notice : null, usedAt: event.at };
  return tryToMerge(TAPS[event.type](before, event), event.at);
}

/** A correction or a ruling can end the game, or change its winner. The notice then says so.
 * @param {Copy} before @param {Copy} after @returns {Copy} */
function noteNewResult(before, after) {
  const { notice, mine } = after;
  if (!notice || mine === before.mine || notice.changes.every(isOrdinary)) return after;
  const [was, now] = [before.mine, mine].map((game) => score(game).ending);
  const isNewStop = mine.stopped && !before.mine.stopped;
  if (!now || isNewStop || was?.winner === now.winner) return after;
  return withNotice(after, { ...notice, newResult: was ? "changed" : "ended" });
}
