// The states that a game on this phone can be in.
/** @import {Kept} from "./types.js" */

/**
 * - joined: a rematch that turned out to be another phone's, and now only points to it.
 * - gone: its link opens nothing, so it takes no hands and keeps its outbox.
 * - unbegun: a rematch that the server has yet to hear of, from the game before it.
 * - live: anything else, with or without a server in reach.
 * @param {Kept} kept
 */
export const phaseOf = ({ joined, gone, parent }) =>
  joined ? "joined" : gone ? "gone" : parent ? "unbegun" : "live";

/** Whether the table can show it and take hands for it. @param {Kept | undefined} kept */
export const isPlayable = (kept) => !!kept?.heard && phaseOf(kept) !== "gone";

/** Whether the server can be asked about it. A link that is gone may come back. @param {Kept} kept */
export const hasAddress = (kept) => !kept.parent && !kept.joined;

/** Whether the phone has anything that the server lacks. @param {Kept} kept */
export const isUnsent = (kept) => kept.outbox.length > 0 || phaseOf(kept) === "unbegun";

/** The pad is correcting a hand, or else on the hand in play. @param {Kept} kept */
export const slotOf = (kept) => (kept.fix ? "fix" : "draft");

/** What a tap, or another phone's change, makes out of date. */
export const UNTOLD = { note: "", undone: null, dropped: null, ahead: null };

/** @param {Kept} kept @param {string[]} news @returns {Kept} */
export const told = (kept, ...news) => ({
  ...kept,
  unread: [...(kept.unread ?? []), ...news.filter(Boolean)],
});
