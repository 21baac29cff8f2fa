// What every page does: one tap for a double tap, the menu, and keeping the app for offline use.

const DOUBLE_TAP_MS = 300;
const SLOW_REPLY_MS = 4000;
const shield = /** @type {HTMLElement} */ (document.getElementById("shield"));
const menu = /** @type {HTMLDetailsElement | null} */ (document.querySelector(".menu"));

/** Covers the screen for a moment, as the style sheet does after a page loads. */
export function rest(ms = DOUBLE_TAP_MS) {
  shield.animate({ visibility: ["visible", "visible"] }, ms);
}

/** @type {WeakSet<Element>} */
const justUsed = new WeakSet();

/** Whether this is the second use of something within a time. @param {Element} element @param {number} ms */
function isRepeat(element, ms) {
  if (justUsed.has(element)) return true;
  justUsed.add(element);
  setTimeout(() => justUsed.delete(element), ms);
  return false;
}

let beganOnShield = false;
addEventListener("pointerdown", ({ target }) => {
  beganOnShield = target === shield;
});

addEventListener(
  "click",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    const control = target.closest("a, button, summary");
    const mayRepeat = !control || control.closest("#keys"); // Neighbours often bid the same.
    if (event.detail && (beganOnShield || (!mayRepeat && isRepeat(control, DOUBLE_TAP_MS)))) {
      event.preventDefault();
      event.stopPropagation();
    } else if (menu && (!menu.contains(target) || target.closest("a, button"))) menu.open = false;
  },
  true,
);

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!event.defaultPrevented && form.method === "post" && isRepeat(form, SLOW_REPLY_MS)) {
    event.preventDefault();
  }
});

addEventListener("keydown", ({ key }) => {
  if (menu && key === "Escape") menu.open = false;
});

// WebKit brings back a page as it was left, stale form and all. The table catches up by itself.
const isTable = document.body.classList.contains("table");
addEventListener("pageshow", ({ persisted }) => persisted && !isTable && location.reload());

addEventListener("load", () => navigator.serviceWorker?.register("/worker.js").catch(() => {}));

// Safari clears a site's storage after a week away, so waiting hands go at every chance.
// A game's other pages also ask after its link, which may just have been replaced.
async function sendWhatWaits() {
  const isOfGame = location.pathname.startsWith("/score/");
  if (isTable || !(isOfGame || localStorage["spades.table"]?.includes('"outbox":[{'))) return;
  const { current, sync } = await import("../table/sync.js");
  await sync(...(isOfGame ? Object.keys(current().games) : []));
}
sendWhatWaits().catch(() => {});
