// Keeps this phone's copies in step with the server, one request at a time.
/** @import {Copy} from "../game/types.js" */
/** @import {Trouble} from "./store.js" */
/** @typedef {Awaited<ReturnType<typeof request>>} Reply */
import { hasChanges, hasUnsent, isLinkDead, parentIdOf } from "../game/copy.js";
import { isoSeconds, toFile } from "../game/file.js";
import { requestOf } from "../game/replies.js";
import { bidsOf } from "../game/slots.js";
import { newKey } from "../lib/keys.js";
import { request } from "../lib/server.js";
import { score } from "../scoring/scorecard.js";
import { noteServerTime, serverTime } from "./clock.js";
import { dispatch, loadCopies, phone } from "./store.js";

const REFUSALS = [403, 413, 422];
const RECENT_MS = 7 * 24 * 3_600_000;
const NO_CONNECTION = { cause: "No connection." };

/** The copies that the server has answered about since this page opened. @type {Set<string>} */
const checked = new Set();

/** @param {Copy} copy */
const isSaveDue = (copy) => copy.sync.state === "idle" && hasChanges(copy);

/** A rematch is taken back only after its last save, so that the server sees it empty.
 * @param {Copy} copy */
const isWithdrawalDue = ({ link, sync }) => link.state === "withdrawing" && sync.state !== "saving";

/** @param {Copy} copy */
const parentOf = (copy) => phone.copies.get(parentIdOf(copy));

/** Makes the one request that the copy's state calls for. @param {Copy} copy */
function sendRequest(copy) {
  const { key, sync, about } = copy;
  const link = `/${phone.role}/${key}`;
  const { revision } = requestOf(copy);
  if (isWithdrawalDue(copy)) return request(`${link}/withdraw`, { body: {} });
  if (sync.state === "saving") {
    const body = { id: sync.sent.id, revision, game: toFile(sync.sent.game) };
    return request(`${link}/save`, { body });
  }
  if (sync.state === "new") {
    const start = { key, game: toFile(sync.base.game), scorebook: sync.scorebook };
    const parent = parentOf(copy);
    if (!parent) return request("/games/start", { body: start });
    return request(`/score/${parent.key}/rematch`, { body: { ...start, so_far: soFar(copy) } });
  }
  const headers = { "If-None-Match": `W/"${about.tag}"` };
  return request(`${link}/state?${new URLSearchParams({ revision })}`, { headers });
}

/** What the server needs to tell whether another phone's rematch is this same game.
 * @param {Copy} copy */
function soFar({ mine }) {
  return {
    first_bids: mine.hands.length ? bidsOf(mine.hands[0]) : null,
    // It is compared with a game's start, which is in whole seconds.
    ended: score(mine).ending && isoSeconds(Date.parse(mine.last_played ?? mine.started ?? "")),
  };
}

/** Turns a reply into an event. It gives the trouble, if the reply says nothing of the game.
 * @param {Copy} copy The copy as it was when the request left. @param {Reply} reply
 * @returns {Trouble | null} */
function handleReply(copy, { status, text, cause, kind }) {
  const { localId, link, sync } = copy;
  const isRefused = !!cause && REFUSALS.includes(status);
  const backTo = link.state === "withdrawing" && sync.state !== "saving" && link.backTo;
  if (status === 200) {
    const { snapshot, knows, landed, message } = JSON.parse(text);
    if (!knows) checked.clear();
    // A watcher has nothing of its own, so it takes even a game that was restored from a backup.
    const reply = { snapshot, landed, knows: knows || phone.role === "watch" };
    dispatch("serverReplied", localId, { ...reply, request: requestOf(copy) });
    if (message) dispatch("message", localId, { text: message });
  } else if (status === 204) {
    dispatch("linkFailed", localId, { state: "closed", cause: "The rematch was taken back." });
  } else if (isRefused && backTo) {
    dispatch("withdrawalRefused", localId);
    dispatch("message", backTo, { text: cause });
  } else if (isRefused && sync.state !== "new") {
    dispatch("saveRefused", localId, { cause, request: requestOf(copy) });
  } else if (isRefused || (cause && status === 404)) {
    if (kind === "missing" && !isLinkDead(copy)) checked.clear();
    dispatch("linkFailed", localId, { state: kind === "missing" ? "missing" : "closed", cause });
  } else if (status !== 304) {
    return cause ? { cause, isOutdated: kind === "outdated" } : NO_CONNECTION;
  }
  checked.add(localId);
  return null;
}

/** @param {Copy} copy @returns {Promise<Trouble | null>} */
async function exchange(copy) {
  const parent = parentOf(copy);
  const waitsForParent = parent?.sync.state === "new" && !isLinkDead(parent);
  if (waitsForParent && !isWithdrawalDue(copy)) return NO_CONNECTION;
  const reply = await sendRequest(copy).catch(() => null);
  if (!reply) return NO_CONNECTION;
  noteServerTime(reply.time);
  return handleReply(copy, reply);
}

/** Goes on until the copy has nothing left to send, or cannot send it. It says whether the server
 * answered. @param {string} localId @returns {Promise<boolean>} */
async function syncCopy(localId) {
  const current = () => /** @type {Copy} */ (phone.copies.get(localId));
  if (!current()) return true;
  if (isSaveDue(current())) dispatch("saveSent", localId, { id: newKey() });
  const trouble = await exchange(current()).catch(() => NO_CONNECTION);
  if (trouble?.cause !== phone.troubles[localId]?.cause) {
    phone.troubles[localId] = trouble;
    phone.onChange();
  }
  if (trouble) return false;
  const copy = current();
  const hasMore = copy && !isLinkDead(copy) && (isSaveDue(copy) || isWithdrawalDue(copy));
  return hasMore ? syncCopy(localId) : true;
}

/** Sends what waits, each game before its rematch, and polls the game on the screen. A dead link is
 * tried once a page. @param {string} shown The `localId` of the copy on the screen, if any. */
async function syncAll(shown) {
  loadCopies();
  const isDue = (/** @type {Copy} */ copy) =>
    hasUnsent(copy) && !(isLinkDead(copy) && checked.has(copy.localId));
  const startOf = (/** @type {Copy} */ copy) => Date.parse(copy.mine.started ?? "") || 0;
  const due = [...phone.copies.values()].filter(isDue).sort((a, b) => startOf(a) - startOf(b));
  let isAnswered = true;
  for (const localId of new Set([...due.map((copy) => copy.localId), shown])) {
    if (!(await syncCopy(localId))) isAnswered = false;
  }
  return isAnswered && checkRecentCopies();
}

/** A restored backup may lack what this phone has sent. So each recent copy is checked once a page,
 * and again after any sign of a restore. */
async function checkRecentCopies() {
  for (const copy of [...phone.copies.values()]) {
    const isRecent = serverTime() - copy.usedAt < RECENT_MS && !isLinkDead(copy);
    if (isRecent && !checked.has(copy.localId) && !(await syncCopy(copy.localId))) return false;
  }
  return true;
}

let underWay = Promise.resolve(true);
/** @type {Promise<boolean> | null} */
let nextTurn = null;

/** Calls that are made during a turn share the next one. It says whether the server answered.
 * @param {() => string} shown */
export function sync(shown = () => "") {
  nextTurn ??= underWay.then(() => {
    nextTurn = null;
    underWay = syncAll(shown()).catch((error) => {
      console.error(error);
      return false;
    });
    return underWay;
  });
  return nextTurn;
}
