// Typing in place of tapping: digits, N for nil and B for blind. A 0 is nil where it is no bid.
import { $ } from "../lib/dom.js";
import { tab } from "./tab.js";

const SECOND_DIGIT_MS = 700;
/** @type {Record<string, string>} */
const LETTERS = { n: "nil", b: "blind" };

/** @param {string} key */
function isOffered(key) {
  const pad = tab.screen?.pad;
  return key === "blind" ? pad?.mayGoBlind : pad?.keys[key]?.isOffered;
}

/** A digit that could begin a larger number waits a moment for the next digit, or for Enter.
 * @param {(key: string) => void} press */
export function onTyped(press) {
  let waiting = "";
  let timer = 0;
  function pressWaiting() {
    const key = waiting === "0" && tab.screen?.pad?.keys.nil.look === "wide" ? "nil" : waiting;
    waiting = "";
    if (isOffered(key)) press(key);
  }

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !tab.screen?.pad) return;
    clearTimeout(timer);
    const key = LETTERS[event.key.toLowerCase()] ?? event.key;
    if (!/^(\d|nil|blind)$/.test(key)) return pressWaiting();
    if (!isOffered(waiting + key)) pressWaiting();
    $("#question").focus(); // Otherwise Space and Enter would press whichever key had the focus.
    waiting += key;
    const mayGrow = [..."0123456789"].some((digit) => isOffered(waiting + digit));
    if (mayGrow) timer = setTimeout(pressWaiting, SECOND_DIGIT_MS);
    else pressWaiting();
  });
}
