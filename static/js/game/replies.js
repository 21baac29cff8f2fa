// What the server's replies do to this phone's copy of a game, and how a conflict ends.
/** @import {Game} from "../scoring/types.js" */
/** @import {Change, Copy, Event, Revision, Snapshot} from "./types.js" */
import { changesBetween, isOrdinary, renamingsBetween } from "./changes.js";
import {
  latestRevision,
  newCopy,
  withGame,
  withHistory,
  withNotice,
  withoutUndo,
  withUndoStep,
} from "./copy.js";
import { isEqual } from "./equal.js";
import { fromFile } from "./file.js";
import { merge } from "./merge.js";
import { reopenLastHand } from "./moves.js";

/** News from another phone stays this long on a screen that nobody taps. */
const NEWS_MS = 60_000;

/** @param {Snapshot} snapshot @param {number} at */
export function copyOfSnapshot({ uid, key, revision, game }, at) {
  return newCopy(uid, key, { id: revision, game: fromFile(game) }, at);
}

/** What a request made now is about. A reply to any other request is out of date.
 * @param {Copy} copy */
export function requestOf(copy) {
  const save = copy.sync.state === "saving" ? copy.sync.sent.id : null;
  return { revision: latestRevision(copy).id, save };
}

/** `knows` says whether the server has had the revision that the request named, and `landed`
 * whether it has the save. @param {Copy} copy @param {Event} reply */
export function applyServerReply(copy, { snapshot, knows, landed, at }) {
  const { sync } = copy;
  // Without this, a hand that was undone while its reply was lost would come back.
  const base = landed && sync.state === "saving" ? sync.sent : sync.base;
  return tryToMerge(withSnapshot(copy, snapshot, knows ? base : null, at), at);
}

/** The table's page brings a snapshot too. It may be a stale page, so it counts only if one of its
 * `recent` revisions is this phone's. Otherwise the first poll brings the news.
 * @param {Copy} copy @param {Event} page @returns {Copy} */
export function applyPage(copy, { snapshot, recent, isHolder, ownChange, at }) {
  const { state } = copy.sync;
  // The page shows that the server has the game. A save that was refused gets another try.
  const startsAfresh = state === "new" || state === "refused";
  /** @type {Copy} */
  let opened = {
    ...copy,
    uid: snapshot.uid,
    key: snapshot.key,
    sync: startsAfresh ? { state: "idle", base: latestRevision(copy) } : copy.sync,
    link: { state: "open" },
    about: { ...copy.about, isHolder, tag: "" },
    usedAt: at,
  };
  if (state === "saving" || !recent.includes(latestRevision(copy).id)) return opened;
  /** @param {Snapshot} next @param {Change["kind"]} [ownKind] */
  const take = (next, ownKind) =>
    tryToMerge(withSnapshot(opened, next, opened.sync.base, at), at, ownKind);
  if (!ownChange) return take(snapshot);
  // This browser's own form has just changed the game. Undo must give the game as it was then.
  opened = take({ ...snapshot, ...ownChange.before });
  return take(snapshot, ownChange.kind);
}

/** Holds the server's game beside mine. The state is "conflict" until `tryToMerge` succeeds.
 * @param {Copy} copy @param {Snapshot} snapshot @param {Revision | null} base @param {number} at
 * @returns {Copy} */
function withSnapshot(copy, snapshot, base, at) {
  const { uid, key, tag, title, night } = snapshot;
  const theirs = { id: snapshot.revision, game: fromFile(snapshot.game) };
  const changedAt = Date.parse(snapshot.changed);
  return {
    ...copy,
    uid,
    key,
    mine: withIdentityOf(theirs.game, copy.mine),
    sync: {
      state: "conflict",
      base: base && { ...base, game: withIdentityOf(theirs.game, base.game) },
      theirs,
    },
    link: copy.link.state === "withdrawing" ? copy.link : { state: "open" },
    about: { ...copy.about, tag, title, night, changedAt, heardAt: at },
  };
}

/** A game's id and start are the server's to give. They change when a rematch turns out to be one
 * that another phone has begun. @param {Game} source @param {Game} game @returns {Game} */
export const withIdentityOf = ({ id, started }, game) => ({ ...game, id, started });

/** The results that the player can choose from. @param {Copy} copy */
export function conflictResults({ mine, sync }) {
  return sync.state === "conflict" ? merge(sync.base?.game, mine, sync.theirs.game) : [];
}

/** Leaves the state "conflict" if the two games merge into one result. This runs after every reply
 * and every tap, so a conflict goes by itself once the two games agree.
 * @param {Copy} copy @param {number} at
 * @param {string} [ownKind] It is given if the server's game was changed by this browser's form.
 * @returns {Copy} */
export function tryToMerge(copy, at, ownKind) {
  const results = conflictResults(copy);
  if (results.length !== 1) return copy;
  const [{ game }] = results;
  /** @type {Copy} */
  const merged = { ...copy, sync: { state: "idle", base: latestRevision(copy) } };
  const changes = changesBetween(copy.mine, game);
  if (!changes.length) return { ...merged, mine: game };
  if (!ownKind) return takeIncoming(merged, game, changes, at);

  const change = ownKind === "goBack" ? /** @type {Change} */ ({ kind: "goBack" }) : changes[0];
  const stacked = withUndoStep(merged, { change, game: copy.mine, draft: copy.draft });
  const renamings = renamingsBetween(copy.mine, game);
  return withNotice(withGame(stacked, game, at), {
    kind: "saved",
    changes: [change],
    renamings,
    at,
  });
}

/** Shows another phone's changes, and adds them to any news that is still on the screen.
 * @param {Copy} copy @param {Game} game @param {Change[]} changes @param {number} at */
function takeIncoming(copy, game, changes, at) {
  const { notice } = copy;
  const unread = isNews(copy, at) ? (notice?.changes ?? []) : [];
  const fresh = changes.filter((change) => !unread.some((each) => isEqual(each, change)));
  const shown = withGame(withIncomingSteps(copy, game, changes), game, copy.about.changedAt);
  const renamings = renamingsBetween(copy.mine, game);
  return withNotice(shown, { kind: "incoming", changes: [...unread, ...fresh], renamings, at });
}

/** Whether the notice tells of a recent change by another phone that was more than playing on.
 * @param {Copy} copy @param {number} now */
export function isNews({ notice }, now) {
  if (notice?.kind !== "incoming") return false;
  return now - notice.at < NEWS_MS && !notice.changes.every(isOrdinary);
}

/** One change goes on the stack for Undo, and a whole hand goes on as its bids and its tricks. A
 * larger catch-up empties the stack, since no one step could name it.
 * @param {Copy} copy @param {Game} game @param {Change[]} changes */
function withIncomingSteps(copy, game, [change, ...others]) {
  if (others.length) return withoutUndo(copy);
  const before = { game: copy.mine, draft: copy.draft };
  if (change.kind !== "hand" || change.isRemoval) return withUndoStep(copy, { ...before, change });
  const withBids = withUndoStep(copy, { ...before, change: { ...change, kind: "bids" } });
  const bidsOnly = { game: reopenLastHand(game), draft: null };
  return withUndoStep(withBids, { ...bidsOnly, change: { ...change, kind: "tricks" } });
}

/** Undo then opens the conflict again after Keep theirs, and gives their game after any other choice.
 * @param {Copy} copy @param {Event} event @returns {Copy} */
export function chooseResult(copy, { choice, at }) {
  const results = conflictResults(copy);
  const result = results.find((each) => each.choice === choice);
  if (!result) return copy;
  /** @type {Change} */
  const change = { kind: "choice" };
  const reopening = { game: copy.mine, conflict: { base: copy.sync.base } };
  const step = {
    change,
    draft: null,
    ...(choice === "theirs" ? reopening : { game: results[0].game }),
  };
  return {
    ...withHistory(withGame(copy, result.game, at), { undo: [step], redo: [] }),
    sync: { state: "idle", base: latestRevision(copy) },
    notice: { kind: "saved", changes: [change], at },
  };
}
