// What this browser tab shows, and the way from a tap to the screen and to the server.
/** @import {Copy} from "../game/types.js" */
/** @import {OpenRow, Screen} from "./state/screen.js" */
import { hasUnsent } from "../game/copy.js";
import { $, set } from "../lib/dom.js";
import { serverTime } from "../sync/clock.js";
import { dispatch, phone } from "../sync/store.js";
import { sync } from "../sync/sync.js";
import { afterPaint, drawWithCare } from "./drawing/attention.js";
import { drawNight } from "./drawing/night.js";
import { drawScored } from "./drawing/pad.js";
import { drawSheet } from "./drawing/scores.js";
import { drawScreen } from "./drawing/screen.js";
import { screenOf } from "./state/screen.js";
import { sheetOf } from "./state/tally.js";
import { tonightOf } from "./state/tonight.js";

const SCORED_MS = 4000;

export const tab = {
  /** Which of the phone's copies is on the screen. */
  localId: "",
  canScore: !!$("#pad"),
  isTapping: false,
  /** Whether the card that ends a hand is in the keys' place. */
  showsScored: false,
  /** @type {OpenRow | null} */
  openRow: null,
  /** Whether the open panel is still about something that the game has. */
  isPanelValid: () => true,
  optionWords: JSON.parse($("#conflict")?.dataset.options ?? "{}"),
  /** @type {Screen | null} */
  screen: null,
};

let scoredTimer = 0;

export const shownCopy = () => /** @type {Copy} */ (phone.copies.get(tab.localId));
export const linkTo = (/** @type {string} */ key) => `/${phone.role}/${key}`;
export const hasPanel = () => !!$("#panel").firstChild;
export const isAnythingOpen = () => hasPanel() || !!tab.screen?.openRow;
export const syncTab = () => sync(() => tab.localId);

export function closePanel() {
  $("#panel").textContent = "";
  set(document.body, null, { "data-form": null });
  tab.openRow = null;
  tab.isPanelValid = () => true;
}

/** A tap is answered in the next frame by the part of the screen that the player is watching. The
 * rest follows once that frame is painted. */
export function draw() {
  const { isTapping } = tab;
  if (!tab.isPanelValid()) closePanel();
  const context = { ...phone, ...tab, hasPanel: hasPanel(), now: serverTime() };
  const screen = screenOf(shownCopy(), context);
  tab.screen = screen;
  const drawAll = () => {
    if (tab.screen === screen) drawAllButSheet(screen, isTapping);
    drawSheetAndNight();
  };
  if (!isTapping || screen.part !== "pad") return drawAll();
  if (screen.scored) {
    drawScored(screen.scored);
    afterPaint(drawAll);
  } else {
    drawAllButSheet(screen, isTapping);
    afterPaint(drawSheetAndNight);
  }
}

/** @param {Screen} screen @param {boolean} isTapped */
function drawAllButSheet(screen, isTapped) {
  drawWithCare(screen, isTapped, () => drawScreen(screen, linkTo(shownCopy().key)));
  // Back closes what is open over the table, so that needs its own entry in the history.
  if (isAnythingOpen() && !history.state?.isSpare) history.pushState({ isSpare: true }, "");
}

function drawSheetAndNight() {
  const { card, canScore, openRow } = /** @type {Screen} */ (tab.screen);
  drawNight(tonightOf(phone.copies, shownCopy()), linkTo);
  drawSheet(sheetOf(card, canScore, openRow));
}

/** @param {string} type One of the events in game/reducer.js. @param {object} details */
export function tap(type, details = {}) {
  $("#flash")?.remove(); // The server's message gives way, so that there is one notice at a time.
  // A key can finish a hand, and state/screen.js shows the card only if it has.
  tab.showsScored = type === "key" && !shownCopy().correction;
  clearTimeout(scoredTimer);
  tab.isTapping = true;
  dispatch(type, tab.localId, details);
  tab.isTapping = false;
  tab.showsScored = !!tab.screen?.scored;
  if (tab.showsScored) scoredTimer = setTimeout(liftScored, SCORED_MS);
  // The request leaves once the sheet is painted too.
  if (hasUnsent(shownCopy())) afterPaint(() => afterPaint(syncTab));
}

export function liftScored() {
  tab.showsScored = false;
  draw();
}
