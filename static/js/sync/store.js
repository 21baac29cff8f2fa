// This phone's games, each under its own key in `localStorage`.
/** @import {Kept} from "../game/types.js" */
import { isUnsent } from "../game/kept.js";
import { reduce } from "../game/reducer.js";

const PREFIX = "spades.game.";
const SKEW = "spades.skew";
const GAMES_KEPT = 8;
const UNDO_MS = 60;

/** A watcher's games are never stored. `onChange` is the page's, to draw. */
export const phone = {
  role: "score",
  isStored: true,
  /** @type {Map<string, Kept>} */
  games: new Map(),
  /** Why each game's last request failed, if it did. @type {Record<string, string>} */
  troubles: {},
  onChange() {},
};

/** What this tab last read or wrote. @type {Map<string, string>} */
const texts = new Map();
let skew = 0;

/** Storage can be blocked or full. @param {(storage: Storage) => void} work */
function withStorage(work) {
  try {
    if (phone.role === "score") work(localStorage);
    return true;
  } catch {
    return false;
  }
}

/** Another tab may have written since. @param {string} name */
function read(name) {
  withStorage((storage) => {
    const text = storage.getItem(PREFIX + name);
    if (!text || text === texts.get(name)) return;
    phone.games.set(name, JSON.parse(text));
    texts.set(name, text);
  });
}

export function readAll() {
  withStorage((storage) => {
    skew = Number(storage.getItem(SKEW));
    for (const key of Object.keys(storage)) {
      if (key.startsWith(PREFIX)) read(key.slice(PREFIX.length));
    }
  });
}

/** @param {Kept} kept */
function write(kept) {
  return withStorage((storage) => {
    const text = JSON.stringify(kept);
    storage.setItem(PREFIX + kept.name, text);
    texts.set(kept.name, text);
  });
}

/** @param {Kept} kept */
const writeWithoutUndo = (kept) => write({ ...kept, undo: [], redo: [] });

/** Undo is most of the bytes, so it follows after the frame, and gives up its room when storage is
 * full. @param {Kept} kept */
export function keep(kept) {
  if (!phone.games.has(kept.name)) forgetOldGames();
  phone.games.set(kept.name, kept);
  setTimeout(() => {
    read(kept.name);
    if (phone.games.get(kept.name) === kept) write(kept);
  }, UNDO_MS);
  phone.isStored = writeWithoutUndo(kept);
  if (phone.isStored) return;
  phone.games.forEach(writeWithoutUndo);
  phone.isStored = writeWithoutUndo(kept);
}

function forgetOldGames() {
  const games = [...phone.games.values()].sort((a, b) => b.usedAt - a.usedAt);
  for (const kept of games.slice(GAMES_KEPT)) {
    if (isUnsent(kept) || games.some((each) => each.start?.parent === kept.name)) continue;
    phone.games.delete(kept.name);
    withStorage((storage) => storage.removeItem(PREFIX + kept.name));
  }
}

/** Of two copies of a game, the one that has something to send.
 * @param {(kept: Kept) => boolean} isWanted */
export function findGame(isWanted) {
  const found = [...phone.games.values()].filter(isWanted);
  return found.find(isUnsent) ?? found.sort((a, b) => b.usedAt - a.usedAt)[0];
}

/** The server's clock, so that phones whose own are wrong agree. */
export const serverTime = () => Date.now() + skew;

/** @param {number} time From a reply, which gives whole seconds. */
export function setClock(time) {
  const measured = time + 500 - Date.now();
  if (!(Math.abs(measured - skew) > 2000)) return;
  skew = measured;
  withStorage((storage) => storage.setItem(SKEW, `${skew}`));
}

/** Stored first, and drawn second. @param {string} type @param {string} name @param {object} details */
export function dispatch(type, name, details = {}) {
  read(name);
  const kept = phone.games.get(name);
  const fresh = 1 + Math.floor(Math.random() * 2 ** 48);
  if (kept) keep(reduce(kept, { type, at: serverTime(), fresh, ...details }));
  phone.onChange();
}
