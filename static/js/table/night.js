// Which game this tab shows. It follows the night from game to game, and never leaves the table
// for a page that cannot load.
/** @import {Game} from "../scoring/types.js" */
/** @import {Copy} from "../game/types.js" */
import { isLinkDead } from "../game/copy.js";
import { beginGame, rematch } from "../game/next-game.js";
import { newKey } from "../lib/keys.js";
import { serverTime } from "../sync/clock.js";
import { dispatch, findCopy, phone, saveCopy } from "../sync/store.js";
import { shouldFollowNight, tonightOf } from "./state/tonight.js";
import { closePanel, draw, isAnythingOpen, linkTo, shownCopy, syncTab, tab, tap } from "./tab.js";

const QUICK_MS = 500;
const PATIENCE_MS = 6000;

/** Whether this game was the night's latest when the tab last looked. */
let wasLatest = false;

const tonight = () => tonightOf(phone.copies, shownCopy());

/** Sends all that waits, and says whether the server is in reach. If it is slow or away, the player
 * is told. @param {string} what What needs the server, such as "Share". */
export async function reachServer(what) {
  const tell = (/** @type {string} */ text) => tap("message", { text });
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    tell("Waiting for the server…");
  }, QUICK_MS);
  const isInReach = await Promise.race([
    syncTab().then(() => !phone.troubles[tab.localId]),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, false)),
  ]);
  clearTimeout(timer);
  if (!isInReach) tell(`${what} needs the server. The game goes on here.`);
  else if (isSlow) tell("");
  return isInReach;
}

/** @param {{uid: string, key: string}} game */
const copyOf = ({ uid, key }) =>
  findCopy((each) => each.uid === uid && each.key === key && !isLinkDead(each));

/** @param {{uid: string, key: string}} game */
async function goToGame(game) {
  const copy = copyOf(game);
  if (copy) showCopy(copy.localId);
  else if (await reachServer("That game")) location.replace(linkTo(game.key));
}

/** @param {string} localId */
export function showCopy(localId) {
  tab.localId = localId;
  tab.showsScored = false;
  wasLatest = false;
  closePanel();
  refresh();
  syncTab();
}

/** @param {Game} game @param {{id?: string, scorebook?: string, parent?: Copy}} start */
export function startGame(game, start) {
  const copy = beginGame(game, { id: newKey(), key: newKey(), ...start }, serverTime());
  saveCopy(copy);
  showCopy(copy.localId);
}

export function goToOtherGame() {
  const { other } = tonight();
  if (other) goToGame(other.game);
}

/** Rematch opens the night's game in play, if it has one. */
export function playAgain() {
  const { other } = tonight();
  if (other && !other.game.is_over) goToGame(other.game);
  else startGame(rematch(shownCopy().mine), { parent: shownCopy() });
}

export async function takeBackRematch() {
  const previousUid = shownCopy().about.night.previous;
  const previous = tonight().previous ?? findCopy(({ uid }) => uid === previousUid);
  if (!previous) return;
  const copy = copyOf(previous);
  if (!copy && !(await reachServer("Taking back this rematch"))) return;
  tap("withdraw", { backTo: copy?.localId ?? previous.uid });
  if (copy) dispatch("message", copy.localId, { text: "Took back the rematch." });
  goToGame(previous);
}

/** Draws the screen, and then goes wherever the night has gone. */
export function refresh() {
  const link = linkTo(shownCopy().key);
  if (location.pathname !== link) history.replaceState(history.state, "", link);
  draw();
  if (!tab.isTapping) followNight();
}

function followNight() {
  const copy = shownCopy();
  const { latest, previous } = tonight();
  const follows = shouldFollowNight(copy, wasLatest, phone.role === "watch") && !isAnythingOpen();
  wasLatest = latest?.uid === copy.uid;
  if (copy.link.state === "closed" && previous && !copy.mine.hands.length) {
    returnTo(previous, copy.link.cause);
  } else if (latest && !wasLatest && follows) {
    goToGame(latest);
  }
}

/** A rematch that has gone before its first hand leads back to the game before it.
 * @param {{uid: string, key: string}} previous @param {string} cause */
function returnTo(previous, cause) {
  const copy = copyOf(previous);
  if (!copy) return location.replace(linkTo(previous.key));
  showCopy(copy.localId);
  dispatch("message", copy.localId, { text: cause });
}
