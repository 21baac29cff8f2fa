// Which game this tab shows. It follows the night from game to game, and never leaves the table
// for a page that cannot load.
/** @import {Facts, Pointer} from "./state/types.js" */

import { current, dispatch, line, newKey, request, sync } from "./connection/sync.js";
import { closePanel, draw, drawClock, tab } from "./drawing/screen.js";
import { viewOf } from "./state/outbox.js";

export const kept = () => current().games[tab.uid];
const linkTo = (/** @type {string} */ key) => `/${line.role}/${key}`;

/** The night's latest game as this tab knew it. Only a newer one is followed. @type {string | undefined} */
let latest;
let isGoingBack = false;

/** @param {string} type @param {object} details */
export function tap(type, details = {}, uid = tab.uid) {
  tab.isTapping = true;
  dispatch(type, uid, details);
  tab.isTapping = false;
  // The request leaves after the screen is painted.
  if (current().games[uid].outbox.length) requestAnimationFrame(() => setTimeout(() => sync()));
}

/** Sends all that waits, and says so if the server is out of reach. @param {string} what */
export async function reaches(what) {
  await sync(tab.uid);
  const isOut = line.trouble || (kept()?.parent && !kept().gone);
  if (isOut && kept()) tap("note", { note: `${what} needs the server. The game goes on here.` });
  return !isOut;
}

/** @param {Pointer} pointer */
export function isOnPhone({ uid, key }) {
  const game = current().games[uid];
  return !!game?.heard && !game.gone && game.key === key;
}

/** @param {Pointer} pointer */
export async function go(pointer) {
  if (!isOnPhone(pointer)) {
    if (await reaches("That game")) location.replace(linkTo(pointer.key));
    return;
  }
  history.replaceState(null, "", linkTo(pointer.key));
  show(pointer.uid);
}

/** @param {string} uid */
export function show(uid) {
  tab.uid = uid;
  latest = kept()?.heard?.night.latest?.uid;
  closePanel();
  draw();
}

/** @param {Facts} game @param {string} [parent] */
export function start(game, parent) {
  const [id, key] = [newKey(), newKey()];
  tap("start", { id, key, game }, parent ?? id);
  go({ uid: id, key });
}

/** Draws, and then goes where the night has gone. */
export function changed() {
  const game = kept();
  const joined = current().games[game?.joined ?? ""];
  if (joined?.heard) return go(joined);
  if (game && !location.pathname.endsWith(game.key))
    history.replaceState(null, "", linkTo(game.key));
  draw();
  if (!game?.heard || tab.isTapping || game.outbox.length) return;
  const [{ night }, { card }] = [game.heard, viewOf(game)];
  const isNewer = night.latest?.uid !== latest;
  latest = night.latest?.uid;
  if (game.gone && night.previous && !card.game.hands.length && !isGoingBack) {
    isGoingBack = true; // The rematch was taken back.
    go(night.previous).finally(() => {
      isGoingBack = false;
    });
  } else if (night.latest && isNewer && card.ending) go(night.latest);
}

export async function poll() {
  if (document.hidden) return;
  // This is the kept, empty table, or another tab has crowded the game out of storage.
  if (!kept())
    return request("/healthz", {}).then(
      ({ ok }) => ok && reload(),
      () => {},
    );
  drawClock();
  await sync(tab.uid);
  const name = kept()?.heard?.old_name;
  if (line.role === "score" && line.isStored && !line.trouble && name && localStorage[name]) {
    await (await import("./connection/old-hand.js")).replay(kept(), name);
  }
}

const reload = () => (location.pathname === "/table" ? location.replace("/") : location.reload());
