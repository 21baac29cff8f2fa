// What this tab shows, and the way from a tap to the screen and the server.
/** @import {Kept} from "../game/types.js" */
/** @import {Screen} from "./state/screen.js" */
import { hasChanges, isUnsent } from "../game/kept.js";
import { $, set } from "../lib/dom.js";
import { dispatch, phone, serverTime } from "../sync/store.js";
import { sync } from "../sync/sync.js";
import { afterPaint, attending } from "./drawing/attention.js";
import { drawNight } from "./drawing/night.js";
import { drawSheet } from "./drawing/scores.js";
import { drawScreen } from "./drawing/screen.js";
import { screenOf } from "./state/screen.js";
import { sheetOf } from "./state/tally.js";
import { tonightOf } from "./state/tonight.js";

export const tab = {
  name: "",
  canScore: true,
  isTapping: false,
  /** An open row that has no hand to correct. @type {{kind: string, deal: number} | null} */
  row: null,
  /** Whether what an open form is about still stands. */
  panelStands: () => true,
  /** @type {Screen | null} */
  screen: null,
};

export const kept = () => /** @type {Kept} */ (phone.games.get(tab.name));
export const linkTo = (/** @type {string} */ key) => `/${phone.role}/${key}`;
export const isOpen = () => !!($("#panel").firstChild || tab.screen?.fix);
export const syncTab = () => sync(() => tab.name);

export function closePanel() {
  $("#panel").replaceChildren();
  set(document.body, null, { "data-form": null });
  tab.row = null;
  tab.panelStands = () => true;
}

export function draw() {
  const game = kept();
  if (!tab.panelStands()) closePanel();
  const hasPanel = !!$("#panel").firstChild;
  const screen = screenOf(game, { ...phone, ...tab, hasPanel, now: serverTime() });
  tab.screen = screen;
  attending(screen, tab.isTapping, () => drawScreen(screen, linkTo(game.key)));
  if (game.gone) {
    const waits =
      " What was not sent stays on this phone, and goes if the game is opened here again.";
    set($("#gone p"), game.gone + (hasChanges(game) ? waits : ""));
  }
  if (tab.isTapping && screen.part === "pad") afterPaint(drawTheRest);
  else drawTheRest();
  // Back closes what is open over the table, so that has a place in the history.
  if (isOpen() && !history.state?.isSpare) history.pushState({ isSpare: true }, "");
}

function drawTheRest() {
  const { card, canScore, fix } = /** @type {Screen} */ (tab.screen);
  drawNight(tonightOf(phone.games, kept()), linkTo);
  drawSheet(sheetOf(card, canScore, fix));
}

/** @param {string} type @param {object} details */
export function tap(type, details = {}) {
  $("#flash")?.remove(); // One notice at a time.
  tab.isTapping = true;
  dispatch(type, tab.name, details);
  tab.isTapping = false;
  // The request leaves once the sheet is painted too.
  if (isUnsent(kept())) afterPaint(() => afterPaint(syncTab));
}
