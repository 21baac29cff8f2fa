// Where the finger, the ear and the focus go when the screen changes.
/** @import {Screen} from "../state/screen.js" */
import { $, set } from "../../lib/dom.js";
import { rest } from "../../lib/every-page.js";

// Nobody expects another phone's change, and one more tap rewrites a hand in a correction or just
// after a dispute.
const LONG_REST_MS = 700;

/** @type {Screen | undefined} */
let last;

/** A tap is answered by the totals and the pad. The rest waits for that frame.
 * @param {() => void} work */
export const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work));

/** @param {Screen} screen @param {boolean} isTapped */
function guard(screen, isTapped) {
  if (screen.turn === last?.turn && !screen.fix === !last?.fix) return;
  const isSudden = last && (!isTapped || (screen.fix && !last.fix) || last.part === "dispute");
  rest(isSudden ? LONG_REST_MS : undefined);
}

/** @param {Screen} screen @param {boolean} isTapped */
function announce({ notice, clock, totals, asking, turn }, isTapped) {
  /** @type {string[]} */
  const news = [];
  if (clock.warning && clock.warning !== last?.clock.warning) news.push(clock.warning);
  if (totals !== last?.totals) news.push(totals);
  if (isTapped || news.length || notice.text !== last?.notice.text || turn !== last?.turn) {
    afterPaint(() => set($("#say"), [notice.text, ...news, asking].filter(Boolean).join(" ")));
  }
}

/** @param {Screen} screen @param {boolean} isTapped @param {() => void} draw */
export function attending(screen, isTapped, draw) {
  const focused = /** @type {HTMLButtonElement} */ (document.activeElement);
  const wasInDock = $(".dock").contains(focused);
  draw();
  guard(screen, isTapped);
  announce(screen, isTapped);
  last = screen;
  if (wasInDock && (focused.disabled || focused.closest("[hidden]") || !focused.isConnected)) {
    $(`.dock > :not([hidden]) :is(#who button, [tabindex="-1"])`)?.focus();
  }
}
