// What every page does: one tap for a double tap, the menu, and keeping the app for offline use.

const DOUBLE_TAP_MS = 300;
const SAME_KEY_MS = 200;
const SLOW_REPLY_MS = 4000;
const shield = /** @type {HTMLElement} */ (document.getElementById("shield"));
const menu = /** @type {HTMLDetailsElement | null} */ (document.querySelector(".menu"));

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
  const { beginsItself, current, sync } = await import("../table/connection/sync.js");
  const waiting = () => Object.values(current().games).flatMap((game) => game.outbox).length;
  const [before, key] = [waiting(), location.pathname.split("/")[2]];
  // The server knows nothing yet of a game that was begun with no connection.
  const unbegun = Object.values(current().games).find(
    (game) => game.key === key && (game.parent || beginsItself(game)),
  );
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  main.hidden = !!unbegun;
  await sync(...(isOfGame ? Object.keys(current().games) : []));
  // A phone's first new game is sent twice: the first only fetches its scorebook's cookie.
  if (waiting()) await sync();
  main.hidden = false;
  if (waiting() >= before) return;
  const { games } = current();
  const begun = unbegun && games[games[unbegun.uid].joined ?? unbegun.uid];
  if (begun) location.replace(location.pathname.replace(key, begun.key));
  else await refreshScores();
}

/** A reload would lose the keyboard, or a tap on Start game that is on its way. */
async function refreshScores() {
  const stale = document.querySelector("[data-shows-scores]");
  if (!stale) return;
  const html = await (await fetch(location.href)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  stale.replaceWith(page.querySelector("[data-shows-scores]") ?? stale);
  rest();
  dispatchEvent(new Event("refreshed"));
}
addEventListener("online", () => sendWhatWaits().catch(() => {}));
sendWhatWaits().catch(() => {});
