// Keeps this phone's state in its storage, and in step with the server.
/** @import {Command} from "../../scoring/types.js" */
/** @import {Answer, Kept, State} from "../state/types.js" */
import { timeAt } from "../../scoring/facts.js";
import { hasAddress, isUnsent } from "../state/kept.js";
import { headOf, toSend } from "../state/outbox.js";
import { reduce } from "../state/reducer.js";

const STORE = "spades.table";
const GAMES_KEPT = 8;
const PATIENCE_MS = 6000;
const BATCH_LETTERS = 16_000; // At four bytes a letter, a batch stays under the server's 64 KB.

/** A watcher's games are never stored. `onChange` is the table's, to draw. */
export const connection = {
  role: "score",
  /** Why each game's last request failed, if it did. @type {Record<string, string>} */
  troubles: {},
  isStored: true,
  onChange() {},
};

/** 128 random bits and more, in letters that suit a link. */
export const newKey = () =>
  btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(18)))).replace(/[+/]/g, (c) =>
    c === "+" ? "-" : "_",
  );

/** @type {State} */
let state = { phone: newKey().slice(0, 8), skew: 0, games: {} };
let text = "";

/** Another tab may have written since. */
export function current() {
  try {
    const stored =
      connection.role === "score" && connection.isStored && localStorage.getItem(STORE);
    if (stored && stored !== text) [state, text] = [JSON.parse(stored), stored];
  } catch {}
  return state;
}

/** @param {State} next */
function keep(next) {
  const recent = Object.values(next.games).sort((a, b) => b.used.localeCompare(a.used));
  const kept = recent.filter((game, i) => i < GAMES_KEPT || isUnsent(game));
  state = { ...next, games: Object.fromEntries(kept.map((game) => [game.uid, game])) };
  try {
    text = JSON.stringify(state);
    if (connection.role === "score") localStorage.setItem(STORE, text);
    connection.isStored = true;
  } catch {
    connection.isStored = false;
  }
}

/** The server's clock, so that phones whose own are wrong agree. */
export const serverTime = () => Date.now() + state.skew;

/** Stored first, drawn second, sent third. @param {string} type @param {string} uid @param {object} details */
export function dispatch(type, uid, details = {}) {
  keep(
    reduce(current(), {
      type,
      uid,
      id: newKey().slice(0, 14),
      at: timeAt(serverTime()),
      ...details,
    }),
  );
  connection.onChange();
}

let token = "";
/** @type {Promise<string> | null} */
let renewal = null;

/** A cached page has no live CSRF token, so one is fetched when the server wants it.
 * @param {string} url @param {RequestInit} options @returns {Promise<Response>} */
export async function request(url, options, mayRetry = true) {
  token ||= /** @type {any} */ (document.querySelector("[name=csrf_token]"))?.value ?? "";
  const headers = {
    "X-Live": "1",
    ...(options.body && { "X-CSRFToken": token }),
    ...options.headers,
  };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(url, { ...options, headers, signal, cache: "no-store" });
  if (response.status !== 400 || !mayRetry) return response;
  // One at a time, since each could begin a session of its own.
  renewal ??= request("/token", {}, false).then((reply) => reply.json());
  token = await renewal.finally(() => {
    renewal = null;
  });
  return request(url, options, false);
}

/** @param {Kept} kept */
export const beginsItself = ({ uid, outbox }) => outbox[0]?.id === uid;

/** @param {Kept} kept @returns {[string, RequestInit]} */
function requestFor(kept) {
  const { uid, key, heard, gone } = kept;
  const post = (/** @type {object} */ body) => ({ method: "POST", body: JSON.stringify(body) });
  if (beginsItself(kept)) return ["/games/start", post(kept.outbox[0])];
  /** @type {Command[]} */
  const commands = [];
  let letters = 0;
  for (const command of gone ? [] : toSend(kept)) {
    letters += JSON.stringify(command).length;
    if (commands.length && letters > BATCH_LETTERS) break;
    commands.push(command);
  }
  const link = `/${connection.role}/${key}`;
  if (commands.length) return [`${link}/commands`, post({ uid, commands })];
  const headers = heard && !gone ? { "If-None-Match": `W/"${heard.tag}"` } : undefined;
  return [`${link}/state`, { headers }];
}

/** One request for one game. Says whether to ask again at once. @param {Kept} kept */
async function exchange(kept) {
  const { uid, key } = kept;
  const [url, options] = requestFor(kept);
  const response = await request(url, options);
  const skew = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  if (Math.abs(skew - state.skew) > 2000) keep({ ...current(), skew });
  if (response.status === 304) return false;
  if (response.ok) {
    const { answers, game } = await response.json();
    if (!current().games[uid] || (game && game.uid !== uid)) return false;
    dispatch("answered", uid, { answers, game, head: headOf(kept.heard) });
    return answers?.some((/** @type {Answer} */ { status }) => /applied|already/.test(status));
  }
  // Our own errors are plain text. A proxy's are not, and say nothing about the game.
  const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
  const cause = isOurs ? await response.text() : "";
  if (!cause || ![404, 410].includes(response.status)) throw new Error("", { cause });
  if (current().games[uid]?.key === key)
    dispatch("gone", uid, { cause, isReplaced: response.status === 410 });
  return false;
}

/** @param {Kept} kept */
async function attempt(kept) {
  let [trouble, goesOn] = ["", false];
  try {
    goesOn = await exchange(kept);
  } catch (error) {
    const { cause } = /** @type {Error} */ (error);
    trouble = (typeof cause === "string" && cause) || "No connection.";
  }
  if (trouble !== (connection.troubles[kept.uid] ?? "")) {
    connection.troubles[kept.uid] = trouble;
    connection.onChange();
  }
  return goesOn;
}

/** Each game has one request out at a time, and waits for no other's. But new games share a lane,
 * since the first of them may be what makes the scorebook. @type {Map<string, Promise<unknown>>} */
const lanes = new Map();

/** @param {string} uid @param {Set<string>} asked @returns {Promise<void>} */
async function catchUp(uid, asked) {
  const kept = current().games[uid];
  if (!kept || !hasAddress(kept)) return;
  const lane = beginsItself(kept) ? "new" : uid;
  const ahead = lanes.get(lane);
  if (ahead) {
    await ahead;
    const isDown = lane === uid && connection.troubles[uid];
    return isDown ? undefined : catchUp(uid, asked);
  }
  const request = attempt(kept).finally(() => lanes.delete(lane));
  lanes.set(lane, request);
  if (!(await request)) return;
  if (current().games[uid]?.outbox.length || lane === "new") asked.delete(uid);
  await catchUpAll(lane === "new" ? [uid] : [], asked); // An answer may have begun a rematch.
}

/** @param {string[]} uids @param {Set<string>} asked */
function catchUpAll(uids, asked) {
  const games = Object.values(current().games).filter(hasAddress);
  const due = games.filter(({ uid, outbox }) => outbox.length || uids.includes(uid));
  const fresh = due.filter(({ uid }) => !asked.has(uid) && asked.add(uid));
  return Promise.all(fresh.map(({ uid }) => catchUp(uid, asked)));
}

/** Sends every outbox, and polls these games. @param {string[]} uids */
export const sync = (...uids) => catchUpAll(uids, new Set());
