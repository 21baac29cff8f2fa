// What every page does: one tap for a double tap, the menu, and keeping the app for offline use.

const DOUBLE_TAP_MS = 300;
const SLOW_REPLY_MS = 4000;
const shield = /** @type {HTMLElement} */ (document.getElementById("shield"));
const menu = /** @type {HTMLDetailsElement | null} */ (document.querySelector(".menu"));

/** Covers the screen for a moment, as the style sheet does after a page loads. */
export function rest(ms = DOUBLE_TAP_MS) {
  shield.animate({ visibility: ["visible", "visible"] }, ms);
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
    if (event.detail && beganOnShield) {
      event.preventDefault();
      return event.stopPropagation();
    }
    // A control rests after a tap, but for a key: neighbours often bid the same.
    if (!control?.closest("#keys"))
      control?.animate({ pointerEvents: ["none", "none"] }, DOUBLE_TAP_MS);
    if (menu?.open && (!menu.contains(target) || target.closest("a, button"))) {
      menu.open = false;
      rest();
    }
  },
  true,
);

const onTheirWay = new Set();
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  if (onTheirWay.has(form)) return event.preventDefault();
  onTheirWay.add(form);
  setTimeout(() => onTheirWay.delete(form), SLOW_REPLY_MS);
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
  const { current, sync } = await import("../table/connection/sync.js");
  await sync(...(isOfGame ? Object.keys(current().games) : []));
}
sendWhatWaits().catch(() => {});
