// Typing in place of tapping: digits, N for nil and B for blind.
import { $ } from "./dom.js";

const SECOND_DIGIT_MS = 700;
export const isOffered = (key) =>
  document.querySelector(`[data-key="${key}"]:enabled:not([hidden])`);

// A digit that could begin a larger number waits a moment for the next, or for Enter.
export function onTyped(press) {
  let first = null;
  let timer;
  function pressFirst() {
    if (first) press(first);
    first = null;
  }

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || $("pad").hidden) return;
    clearTimeout(timer);
    let key = { n: "nil", b: "blind" }[event.key.toLowerCase()] ?? event.key;
    const isKey = /^(\d|nil|blind)$/.test(key);
    if (first && isKey && isOffered(first + key)) [key, first] = [first + key, null];
    pressFirst();
    if (!isKey) return;
    $("question").focus(); // Or Space and Enter would press whichever key had the focus.
    if (![..."0123456789"].some((digit) => isOffered(key + digit))) return press(key);
    first = key;
    timer = setTimeout(pressFirst, SECOND_DIGIT_MS);
  });
}
