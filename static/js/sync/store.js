// This phone's copies of games. Each is in `localStorage` under its own key before the screen
// changes, and backup.js then makes it durable.
/** @import {Copy} from "../game/types.js" */
import { hasUnsent, parentIdOf, withoutUndo } from "../game/copy.js";
import { reduce } from "../game/reducer.js";
import { backUp, deleteBackup, readBackups } from "./backup.js";
import { serverTime } from "./clock.js";

const PREFIX = "spades.copy.";
const MOST_COPIES = 8;
const AFTER_THE_FRAME_MS = 60;

export const phone = {
  /** The kind of link that this page has. A watcher's copies are never stored. */
  role: "score",
  /** It is false while storage is blocked or full. */
  isStored: true,
  /** By `localId`. @type {Map<string, Copy>} */
  copies: new Map(),
  /** Why each copy's last request failed, if it did. @type {Record<string, Trouble | null>} */
  troubles: {},
  /** The page sets this, to draw. */
  onChange() {},
};
/** @typedef {{cause: string, isOutdated?: boolean}} Trouble */

/** The text that this tab last read or wrote for each copy. @type {Map<string, string>} */
const knownTexts = new Map();
/** The copies that are stored without their Undo so far. @type {Set<Copy>} */
const halfSaved = new Set();

/** Says whether it worked, since storage can be blocked or full.
 * @param {(storage: Storage) => void} work */
function withStorage(work) {
  try {
    if (phone.role === "score") work(localStorage);
    return true;
  } catch {
    return false;
  }
}

/** Another tab may have written since this one did. @param {string} localId */
function loadCopy(localId) {
  withStorage((storage) => {
    const text = storage.getItem(PREFIX + localId);
    if (!text || text === knownTexts.get(localId)) return;
    phone.copies.set(localId, JSON.parse(text));
    knownTexts.set(localId, text);
  });
}

export function loadCopies() {
  withStorage((storage) => {
    for (const key of Object.keys(storage)) {
      if (key.startsWith(PREFIX)) loadCopy(key.slice(PREFIX.length));
    }
  });
}

/** A page calls this first. It brings back what a killed browser had not yet written to disk. */
export async function openStore() {
  const backups = phone.role === "score" ? await readBackups() : [];
  loadCopies();
  for (const backup of backups) {
    const stored = phone.copies.get(backup.localId);
    if (!stored || (stored.writes ?? 0) < (backup.writes ?? 0)) saveCopy(backup);
  }
}

/** @param {Copy} copy */
function write(copy) {
  return withStorage((storage) => {
    const text = JSON.stringify(copy);
    storage.setItem(PREFIX + copy.localId, text);
    knownTexts.set(copy.localId, text);
  });
}

/** Undo is most of the bytes. So it is stored after the tap has been drawn, and it gives up its room
 * when storage is full. @param {Copy} changed */
export function saveCopy(changed) {
  const copy = { ...changed, writes: (changed.writes ?? 0) + 1 };
  if (!phone.copies.has(copy.localId)) forgetOldCopies();
  phone.copies.set(copy.localId, copy);
  phone.isStored = write(withoutUndo(copy));
  if (!phone.isStored) {
    for (const other of phone.copies.values()) write(withoutUndo(other));
    phone.isStored = write(withoutUndo(copy));
  }
  halfSaved.add(copy);
  setTimeout(finishSaving, AFTER_THE_FRAME_MS);
}

function finishSaving() {
  for (const copy of halfSaved) {
    loadCopy(copy.localId);
    if (phone.copies.get(copy.localId) !== copy || phone.role !== "score") continue;
    write(copy);
    backUp(withoutUndo(copy));
  }
  halfSaved.clear();
}
addEventListener("pagehide", finishSaving);

function forgetOldCopies() {
  const copies = [...phone.copies.values()].sort((a, b) => b.usedAt - a.usedAt);
  const parents = copies.map(parentIdOf);
  for (const copy of copies.slice(MOST_COPIES)) {
    if (hasUnsent(copy) || parents.includes(copy.localId)) continue;
    phone.copies.delete(copy.localId);
    withStorage((storage) => {
      storage.removeItem(PREFIX + copy.localId);
      deleteBackup(copy.localId);
    });
  }
}

/** Of two copies of one game, this gives the one that has something to send.
 * @param {(copy: Copy) => boolean} isWanted @returns {Copy | undefined} */
export function findCopy(isWanted) {
  const found = [...phone.copies.values()].filter(isWanted);
  return found.find(hasUnsent) ?? found.sort((a, b) => b.usedAt - a.usedAt)[0];
}

/** Applies one event to a copy, stores the result, and then has the page draw it.
 * @param {string} type @param {string} localId @param {object} details */
export function dispatch(type, localId, details = {}) {
  loadCopy(localId);
  const copy = phone.copies.get(localId);
  if (copy) saveCopy(reduce(copy, { type, at: serverTime(), freshId: newHandId(), ...details }));
  phone.onChange();
}

export const newHandId = () => 1 + Math.floor(Math.random() * 2 ** 48);
