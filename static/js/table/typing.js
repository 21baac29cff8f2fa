// Typing in place of tapping: digits, N for nil (or 0, where that is no bid) and B for blind.
import { $ } from "../lib/dom.js";

const SECOND_DIGIT_MS = 700;
const isOffered = (/** @type {string} */ key) =>
  $(`#pad:not([hidden]) [data-key="${key}"]:enabled:not([hidden])`);

/** A digit that could begin a larger number waits a moment for the next, or for Enter.
 * @param {(key: string) => void} press */
export function onTyped(press) {
  let first = "";
  let timer = 0;
  function pressFirst() {
    const key = first === "0" && $("#keys .wide") ? "nil" : first;
    if (isOffered(key)) press(key);
    first = "";
  }

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !$("#pad:not([hidden])"))
      return;
    clearTimeout(timer);
    let key = { n: "nil", b: "blind" }[event.key.toLowerCase()] ?? event.key;
    const isKey = /^(\d|nil|blind)$/.test(key);
    if (first && isKey && isOffered(first + key)) {
      key = first + key;
      first = "";
    }
    pressFirst();
    if (!isKey) return;
    $("#question").focus(); // Or Space and Enter would press whichever key had the focus.
    first = key;
    if ([..."0123456789"].some((digit) => isOffered(key + digit)))
      timer = setTimeout(pressFirst, SECOND_DIGIT_MS);
    else pressFirst();
  });
}
