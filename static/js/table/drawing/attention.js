// Where the finger, the ear and the focus go when the screen changes.
/** @import {Screen} from "../state/screen.js" */
import { $, set } from "../../lib/dom.js";
import { rest } from "../../lib/every-page.js";

// This longer rest is for a change that nobody expects, and for where one more tap would rewrite a
// hand: in a correction, and just after a conflict.
const LONG_REST_MS = 700;

/** @type {Screen | undefined} */
let last;

/** @param {() => unknown} work */
export const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work));

/** Whatever has just come under the finger ignores taps for a moment.
 * @param {Screen} screen @param {boolean} isTapped */
function guardAgainstStrayTaps(screen, isTapped) {
  if (screen.turn === last?.turn && !screen.openRow === !last?.openRow) return;
  const isUnexpected = !isTapped && !last?.scored;
  const isRisky = (screen.openRow && !last?.openRow) || last?.part === "conflict";
  rest(last && (isUnexpected || isRisky) ? LONG_REST_MS : undefined);
}

/** Tells a screen reader what has changed. @param {Screen} screen @param {boolean} isTapped */
function announce({ notice, clock, totals, asking, scored, pad, turn }, isTapped) {
  /** @type {string[]} */
  const news = [];
  if (scored && !last?.scored) {
    const sides = scored.sides.map(({ name, took, points }) => `${name} ${took}, ${points}.`);
    news.push(`${scored.title}.`, ...sides, scored.callOuts);
  }
  if (clock.warning && clock.warning !== last?.clock.warning) news.push(clock.warning);
  if (totals !== last?.totals) news.push(totals);
  // The card's lifting is no news, and must not cut short what is being read out.
  const isNewQuestion = pad ? pad.turn !== last?.pad?.turn : turn !== last?.turn;
  if (isTapped || news.length || isNewQuestion || notice.text !== last?.notice.text) {
    afterPaint(() => set($("#say"), [notice.text, ...news, asking].filter(Boolean).join(" ")));
  }
}

/** Draws, and then looks after the finger, the ear and the keyboard's focus.
 * @param {Screen} screen @param {boolean} isTapped @param {() => void} draw */
export function drawWithCare(screen, isTapped, draw) {
  const focused = /** @type {HTMLButtonElement} */ (document.activeElement);
  const wasInDock = $(".dock").contains(focused);
  draw();
  guardAgainstStrayTaps(screen, isTapped);
  announce(screen, isTapped);
  const isCardNew = screen.scored && !last?.scored;
  last = screen;
  const isFocusLost =
    focused.disabled || focused.closest("[hidden], [inert]") || !focused.isConnected;
  if (!wasInDock || !(isFocusLost || isCardNew)) return;
  $(
    screen.scored ? "#scored" : `.dock > :not([hidden]) :is(#who button, [tabindex="-1"])`,
  )?.focus();
}
