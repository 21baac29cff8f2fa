// Which game this tab shows. It follows the night from game to game, and never leaves the table
// for a page that cannot load.
/** @import {Facts} from "../scoring/types.js" */
/** @import {Pointer} from "./state/types.js" */
import { rematch } from "../scoring/play.js";
import { connection, current, dispatch, newKey, sync } from "./connection/sync.js";
import { isPlayable, phaseOf } from "./state/kept.js";
import { viewOf } from "./state/outbox.js";
import { followsOn, tonightOf } from "./state/tonight.js";
import { closePanel, draw, kept, linkTo, tab, tap } from "./tab.js";

const TAKEN_BACK = "The next game was taken back on another phone.";

/** The night's latest game as this tab knew it. Only a newer one is followed. @type {string | undefined} */
let latest;
let isGoingBack = false;

/** Sends all that waits, and says so if the server is out of reach. @param {string} what */
export async function reaches(what) {
  await sync(tab.uid);
  const isOut = connection.troubles[tab.uid] || (kept() && phaseOf(kept()) === "unbegun");
  if (isOut && kept()) tap("note", { note: `${what} needs the server. The game goes on here.` });
  return !isOut;
}

/** @param {Pointer} pointer */
export function isOnPhone({ uid, key }) {
  const game = current().games[uid];
  return isPlayable(game) && game.key === key;
}

/** @param {Pointer} pointer */
export async function go(pointer) {
  if (!isOnPhone(pointer)) {
    if (await reaches("That game")) location.replace(linkTo(pointer.key));
    return;
  }
  history.replaceState(history.state, "", linkTo(pointer.key));
  show(pointer.uid);
}

/** @param {string} uid */
export function show(uid) {
  tab.uid = uid;
  latest = kept()?.heard?.night.latest?.uid;
  closePanel();
  draw();
}

/** @param {Facts} game @param {string} [parent] @param {string} [scorebook] */
export function start(game, parent, scorebook) {
  const [id, key] = [newKey(), newKey()];
  tap("start", { id, key, game, scorebook }, parent ?? id);
  go({ uid: id, key });
}

const other = () => tonightOf(current().games, kept()).other?.game;

export function goElsewhere() {
  const game = other();
  if (game) go(game);
}

/** Rematch opens the night's game in play, if it has one. */
export function playAgain() {
  const game = other();
  if (game && !game.is_over) go(game);
  else start(rematch(viewOf(kept()).game), tab.uid);
}

/** Draws, and then goes where the night has gone. */
export function changed() {
  const game = kept();
  const joined = current().games[game?.joined ?? ""];
  if (joined?.heard) return go(joined);
  if (game && !location.pathname.endsWith(game.key))
    history.replaceState(history.state, "", linkTo(game.key));
  draw();
  if (!game?.heard || tab.isTapping || game.outbox.length) return;
  const [{ night }, { card }] = [game.heard, viewOf(game)];
  const isNewer = night.latest?.uid !== latest;
  latest = night.latest?.uid;
  if (game.gone && night.previous && !card.game.hands.length && !isGoingBack) {
    isGoingBack = true;
    dispatch("told", night.previous.uid, { key: night.previous.key, news: TAKEN_BACK });
    go(night.previous).finally(() => {
      isGoingBack = false;
    });
  } else if (night.latest && followsOn(game, isNewer, connection.role === "watch")) {
    go(night.latest);
  }
}
