// Keeps this phone's state in its storage, and in step with the server.
/** @import {Command, Kept, State} from "../state/types.js" */
import { headOf } from "../state/outbox.js";
import { reduce, timeAt } from "../state/reducer.js";

const STORE = "spades.table";
const GAMES_KEPT = 8;
const PATIENCE_MS = 6000;
const BATCH_LETTERS = 16_000; // At four bytes a letter, a batch stays under the server's 64 KB.

/** A watcher's games are never stored. `onChange` is the table's, to draw. */
export const line = { role: "score", trouble: "", isStored: true, onChange() {} };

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
    const stored = line.role === "score" && line.isStored && localStorage.getItem(STORE);
    if (stored && stored !== text) [state, text] = [JSON.parse(stored), stored];
  } catch {}
  return state;
}

/** @param {State} next */
function keep(next) {
  const recent = Object.values(next.games).sort((a, b) => b.used.localeCompare(a.used));
  const kept = recent.filter(
    (game, i) => i < GAMES_KEPT || game.outbox.length || (game.parent && !game.gone),
  );
  state = { ...next, games: Object.fromEntries(kept.map((game) => [game.uid, game])) };
  try {
    text = JSON.stringify(state);
    if (line.role === "score") localStorage.setItem(STORE, text);
    line.isStored = true;
  } catch {
    line.isStored = false;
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
  line.onChange();
}

let token = "";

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
  token = await (await request("/token", {}, false)).json();
  return request(url, options, false);
}

/** @type {Record<string, string>} */
const answeredFor = {};

/** @param {Kept} kept @returns {[string, RequestInit, string?]} */
function requestFor({ uid, key, heard, outbox, halt, gone }) {
  const post = (/** @type {object} */ body) => ({ method: "POST", body: JSON.stringify(body) });
  if (outbox[0]?.id === uid) return ["/games/start", post(outbox[0])];
  /** @type {Command[]} */
  const commands = [];
  for (const command of outbox) {
    const isFull = commands.length && JSON.stringify([commands, command]).length > BATCH_LETTERS;
    if (isFull || command.id === halt?.id) break;
    commands.push(command);
  }
  // A disputed batch is sent again only once it, or the game, has changed.
  const batch = JSON.stringify(commands);
  const link = `/${line.role}/${key}`;
  if (commands.length && !gone && answeredFor[uid] !== batch + heard?.tag) {
    return [`${link}/commands`, post({ uid, commands }), batch];
  }
  return [
    `${link}/state`,
    { headers: heard && !gone ? { "If-None-Match": `W/"${heard.tag}"` } : {} },
  ];
}

/** One request for one game. Says whether to ask again at once. @param {Kept} kept */
async function exchange(kept) {
  const { uid, key } = kept;
  const [url, options, batch] = requestFor(kept);
  const response = await request(url, options);
  const skew = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  if (Math.abs(skew - state.skew) > 2000) keep({ ...current(), skew });
  if (response.status === 304) return false;
  if (response.ok) {
    const { answers, game } = await response.json();
    if (!current().games[uid] || (game && game.uid !== uid)) return false;
    const status = answers?.find((/** @type {any} */ each) => each.status === "disputed");
    answeredFor[uid] = status ? batch + game.tag : "";
    dispatch("answered", uid, { answers, game, head: headOf(kept.heard) });
    return answers?.some((/** @type {any} */ each) => /applied|already/.test(each.status));
  }
  // Our own errors are plain text. A proxy's are not, and say nothing about the game.
  const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
  const cause = isOurs ? await response.text() : "";
  if (!cause || ![404, 410].includes(response.status)) throw new Error("", { cause });
  if (current().games[uid]?.key === key)
    dispatch("gone", uid, { cause, isReplaced: response.status === 410 });
  return false;
}

/** @type {Promise<void> | null} */
let running = null;
const wanted = new Set();

/** Sends every outbox, and polls these games, one request at a time. @param {string[]} uids */
export function sync(...uids) {
  for (const uid of uids) wanted.add(uid);
  running ??= run().finally(() => {
    running = null;
  });
  return running;
}

async function run() {
  const [before, asked] = [line.trouble, new Set()];
  const isDue = (/** @type {Kept} */ { uid, outbox, parent, joined }) =>
    !parent && !joined && (wanted.has(uid) || (outbox.length > 0 && !asked.has(uid)));
  const next = () => Object.values(current().games).find(isDue);
  try {
    for (let kept = next(); kept; kept = next()) {
      wanted.delete(kept.uid);
      if (!(await exchange(kept))) asked.add(kept.uid);
      line.trouble = "";
    }
  } catch (error) {
    const { cause } = /** @type {Error} */ (error);
    line.trouble = (typeof cause === "string" && cause) || "No connection.";
  }
  if (line.trouble !== before) line.onChange();
}
