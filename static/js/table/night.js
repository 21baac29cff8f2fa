// Which game this tab shows. It follows the night from game to game, and never leaves the table
// for a page that cannot load.
/** @import {Game} from "../scoring/types.js" */
/** @import {Kept} from "../game/types.js" */
import { begun, rematch } from "../game/next-game.js";
import { newKey } from "../lib/keys.js";
import { dispatch, findGame, keep, phone, serverTime } from "../sync/store.js";
import { followsOn, tonightOf } from "./state/tonight.js";
import { closePanel, draw, isOpen, kept, linkTo, syncTab, tab, tap } from "./tab.js";

/** Whether this game was the night's latest when the tab last looked. */
let wasLatest = false;

const tonight = () => tonightOf(phone.games, kept());

/** Sends all that waits, and says so if the server is out of reach. @param {string} what */
export async function reaches(what) {
  await syncTab();
  const isOut = !!phone.troubles[tab.name];
  if (isOut) tap("tell", { text: `${what} needs the server. The game goes on here.` });
  return !isOut;
}

/** @param {{uid: string, key: string}} game */
const onPhone = ({ uid, key }) =>
  findGame((each) => each.uid === uid && each.key === key && !each.gone);

/** @param {{uid: string, key: string}} game */
async function go(game) {
  const found = onPhone(game);
  if (found) show(found.name);
  else if (await reaches("That game")) location.replace(linkTo(game.key));
}

/** @param {string} name */
export function show(name) {
  tab.name = name;
  wasLatest = false;
  closePanel();
  changed();
  syncTab();
}

/** @param {Game} game @param {{id?: string, scorebook?: string, parent?: Kept}} from */
export function start(game, from) {
  const next = begun(game, { id: newKey(), key: newKey(), ...from }, serverTime());
  keep(next);
  show(next.name);
}

export function goElsewhere() {
  const { other } = tonight();
  if (other) go(other.game);
}

/** Rematch opens the night's game in play, if it has one. */
export function playAgain() {
  const { other } = tonight();
  if (other && !other.game.is_over) go(other.game);
  else start(rematch(kept().mine), { parent: kept() });
}

export async function takeBackRematch() {
  const previous = tonight().previous ?? findGame(({ uid }) => uid === kept().night.previous);
  if (!previous) return;
  const found = onPhone(previous);
  if (!found && !(await reaches("Taking back this rematch"))) return;
  tap("withdraw", { to: found?.name ?? previous.uid });
  if (found) dispatch("tell", found.name, { text: "Took back the rematch." });
  go(previous);
}

/** Draws, and then goes where the night has gone. */
export function changed() {
  const game = kept();
  if (location.pathname !== linkTo(game.key))
    history.replaceState(history.state, "", linkTo(game.key));
  draw();
  if (tab.isTapping) return;
  const { latest, previous } = tonight();
  const isWatching = phone.role === "watch";
  const follows = followsOn(game, wasLatest, isWatching) && !isOpen();
  wasLatest = latest?.uid === game.uid;
  if (game.gone && previous && !game.mine.hands.length) {
    const found = onPhone(previous);
    if (!found) return location.replace(linkTo(previous.key));
    show(found.name);
    dispatch("tell", found.name, { text: game.gone });
  } else if (latest && !wasLatest && follows) {
    go(latest);
  }
}
