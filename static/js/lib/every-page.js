// What every page does: one tap for a double tap, the menu, and keeping the app for offline use.
import { $ } from "./dom.js";

const DOUBLE_TAP_MS = 300;
const SAME_KEY_MS = 200;
const SLOW_REPLY_MS = 4000;
const shield = $("#shield");
const menu = $(".menu");

/** Covers the screen for a moment, as the style sheet does after a page loads. */
export function rest(ms = DOUBLE_TAP_MS, clipPath = "none") {
  const covering = { visibility: "visible", clipPath };
  shield.animate([covering, covering], ms);
}

/** Only the key itself rests, and briefly: neighbours often bid the same. @param {Element} key */
function restKey(key) {
  const { x, y, right, bottom } = key.getBoundingClientRect();
  rest(SAME_KEY_MS, `inset(${y}px calc(100% - ${right}px) calc(100% - ${bottom}px) ${x}px)`);
}
shield.onclick = () => {}; // Or a phone would hand the tap to the nearest key.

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
    if (control?.closest("#keys")) restKey(control);
    else control?.animate({ pointerEvents: ["none", "none"] }, DOUBLE_TAP_MS);
    if (menu.open && (!menu.contains(target) || target.closest("a, button"))) {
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
  if (key === "Escape") menu.open = false;
});

// Back may bring a page as it was left, with stale scores. The table catches up by itself.
const isTable = document.body.classList.contains("table");
addEventListener("pageshow", ({ persisted }) => {
  const [visit] = /** @type {any[]} */ (performance.getEntriesByType("navigation"));
  const isCached = visit?.type === "back_forward" && location.pathname === "/";
  if (isCached || (persisted && !isTable)) location.reload();
});

// A refused form is the answer to a post. This makes Back and Reload ask for its page afresh.
if (!isTable) history.replaceState(history.state, "");

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
document.cookie = `spades_zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;

addEventListener("load", () => navigator.serviceWorker?.register("/worker.js").catch(() => {}));

/** The keys that this app has in `localStorage`. There are none where that is blocked. */
export function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith("spades"));
  } catch {
    return [];
  }
}

/** A killed browser may have a game in IndexedDB alone. */
export async function mayHoldGames() {
  if (storedKeys().some((key) => key !== "spades.skew")) return true;
  return (await indexedDB.databases?.())?.some(({ name }) => name === "spades");
}

// Safari clears a site's storage after a week away, so waiting hands go at every chance.
async function sendFromThisPage() {
  if (isTable || !(await mayHoldGames())) return;
  const { sendWhatWaits } = await import("../sync/waiting.js");
  await sendWhatWaits(() => {
    rest();
    dispatchEvent(new Event("refreshed"));
  });
}

sendFromThisPage().catch(() => {});
