// Keeps this phone's games in step with the server, one request at a time.
/** @import {Game} from "../scoring/types.js" */
/** @import {Kept} from "../game/types.js" */
import { asking } from "../game/hearing.js";
import { hasChanges, isUnsent } from "../game/kept.js";
import { newKey } from "../lib/keys.js";
import { request } from "../lib/server.js";
import { dispatch, phone, readAll, setClock } from "./store.js";

const REFUSALS = [403, 413, 422];

/** Games whose link opened nothing. They are tried again by the next page. @type {Set<string>} */
const dead = new Set();

/** @param {Game | undefined} game */
export const asFile = (game) => ({ format: 1, ...game });

/** @param {Kept} kept */
const hasSave = (kept) => !!kept.sent || (hasChanges(kept) && !kept.theirs && !kept.refusal);

/** @param {Kept} kept */
function requestFor(kept) {
  const { key, start, base, sent, tag } = kept;
  const link = `/${phone.role}/${key}`;
  if (kept.withdrawnTo) return request(`${link}/withdraw`, { body: {} });
  if (start) {
    const body = { key, game: asFile(base?.game), scorebook: start.scorebook };
    const parent = phone.games.get(start.parent ?? "");
    return request(parent ? `/score/${parent.key}/rematch` : "/games/start", { body });
  }
  const { revision } = asking(kept);
  if (sent)
    return request(`${link}/save`, { body: { id: sent.id, revision, game: asFile(sent.game) } });
  const query = new URLSearchParams({ revision: revision ?? "" });
  return request(`${link}/state?${query}`, { headers: { "If-None-Match": `W/"${tag}"` } });
}

/** One request for one game. It gives the trouble, if the server said nothing of the game.
 * @param {Kept} kept */
async function exchange(kept) {
  const { name } = kept;
  const asked = asking(kept);
  const { status, text, cause, time } = await requestFor(kept);
  setClock(time);
  const isRefused = !!cause && REFUSALS.includes(status);
  if (status === 200) {
    const answer = JSON.parse(text);
    const knows = answer.knows || phone.role === "watch"; // A watcher has nothing to choose.
    dispatch("answered", name, { ...answer, asked, knows });
    if (answer.news) dispatch("tell", name, { text: answer.news });
  } else if (status === 204) {
    dispatch("gone", name, { cause: "The rematch was taken back." });
  } else if (isRefused && kept.withdrawnTo) {
    dispatch("stays", name);
    dispatch("tell", kept.withdrawnTo, { text: cause });
  } else if (isRefused && !kept.start) {
    dispatch("refused", name, { asked, cause });
  } else if (isRefused || (cause && status === 404)) {
    dead.add(name);
    dispatch("gone", name, { cause });
  } else if (status !== 304) {
    return cause || "No connection.";
  }
  return "";
}

/** Until the game has nothing left to send, or cannot send it. @param {string} name */
async function catchUp(name) {
  let kept = phone.games.get(name);
  if (kept && !kept.start && !kept.sent && hasSave(kept)) {
    dispatch("send", name, { id: newKey() });
    kept = phone.games.get(name);
  }
  if (!kept) return;
  const parent = phone.games.get(kept.start?.parent ?? "");
  const waits = parent?.start && !parent.gone && !kept.withdrawnTo;
  const trouble = waits ? "No connection." : await exchange(kept).catch(() => "No connection.");
  if (trouble !== (phone.troubles[name] ?? "")) {
    phone.troubles[name] = trouble;
    phone.onChange();
  }
  kept = phone.games.get(name);
  if (kept && !trouble && !kept.gone && hasSave(kept)) await catchUp(name);
}

/** A game goes before its rematch. @param {() => string} shown */
async function catchUpAll(shown) {
  readAll();
  const due = [...phone.games.values()].filter((kept) => isUnsent(kept) && !dead.has(kept.name));
  due.sort((a, b) => Date.parse(a.mine.started ?? "") - Date.parse(b.mine.started ?? "") || 0);
  for (const { name } of due) await catchUp(name);
  if (!due.some(({ name }) => name === shown())) await catchUp(shown());
}

let underWay = Promise.resolve();
/** @type {Promise<void> | null} */
let next = null;

/** Sends all that waits, and polls the game on the screen. Calls made meanwhile share the next turn.
 * @param {() => string} shown */
export function sync(shown = () => "") {
  next ??= underWay.then(() => {
    next = null;
    underWay = catchUpAll(shown).catch(console.error);
    return underWay;
  });
  return next;
}
