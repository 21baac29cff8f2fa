// What this tab shows, and the way from a tap to the screen and the server.
/** @import {Screen} from "./state/screen.js" */
import { $ } from "../lib/dom.js";
import { standings } from "../words/wording.js";
import { connection, current, dispatch, serverTime, sync } from "./connection/sync.js";
import { afterPaint, attending } from "./drawing/attention.js";
import { drawNight } from "./drawing/night.js";
import { drawSheet } from "./drawing/scores.js";
import { drawGone, drawScreen } from "./drawing/screen.js";
import { viewOf } from "./state/outbox.js";
import { sheetOf } from "./state/scores.js";
import { screenOf } from "./state/screen.js";
import { tonightOf } from "./state/tonight.js";

const GLANCE_MS = 2000;

export const tab = {
  uid: "",
  isTapping: false,
  showsRulings: false,
  panelFor: "", // The moment that an open form is about. It closes when that has passed.
  screen: /** @type {Screen | null} */ (null),
};
let [news, newsSince] = ["", 0];

export const kept = () => current().games[tab.uid];
export const linkTo = (/** @type {string} */ key) => `/${connection.role}/${key}`;
export const isOpen = () => !!($("#panel").firstChild || tab.screen?.fix);

export function moment() {
  const { game, card } = viewOf(kept());
  return `${game.deals} ${!!card.ending} ${standings(card)}`;
}

export function closePanel() {
  $("#panel").replaceChildren();
  Object.assign(tab, { showsRulings: false, panelFor: "" });
}

function showSheet() {
  const [game, { screen }] = [kept(), tab];
  if (!game?.heard || !screen) return;
  drawSheet(sheetOf(viewOf(game).card, screen.canScore, game.fix?.deal), screen.spare);
}

export function draw() {
  const game = kept();
  drawGone(game);
  if (!game?.heard) return;
  if (tab.panelFor && tab.panelFor !== moment()) closePanel();
  const screen = screenOf(current(), {
    ...{ ...tab, ...connection, canScore: connection.role === "score" },
    ...{ hasPanel: !!$("#panel").firstChild, now: serverTime() },
  });
  tab.screen = screen;
  attending(screen, tab.isTapping, () => {
    drawNight(tonightOf(current().games, game), linkTo);
    drawScreen(screen, linkTo(game.key));
  });
  if (tab.isTapping && screen.part === "pad") afterPaint(showSheet);
  else showSheet();
  const unread = `${game.uid} ${game.unread} ${document.hidden}`;
  if (unread !== news) [news, newsSince] = [unread, performance.now()];
  // Back closes what is open over the table, so that has a place in the history.
  if (isOpen() && !history.state?.isSpare) history.pushState({ isSpare: true }, "");
}

/** Another phone's change is told until it has been on the screen for this long. @param {number} ms */
export function markRead(ms) {
  if (kept()?.unread?.length && performance.now() - newsSince > ms) dispatch("read", tab.uid);
}

/** @param {string} type @param {object} details */
export function tap(type, details = {}, uid = tab.uid) {
  tab.isTapping = true;
  markRead(GLANCE_MS);
  dispatch(type, uid, details);
  tab.isTapping = false;
  // The request leaves once the sheet is painted too.
  if (current().games[uid].outbox.length) afterPaint(() => afterPaint(sync));
}
