// Keeps the standings and the board live: scores, clocks, and text that fills a TV.
import { stayAwake } from "../lib/awake.js";
import { $, all, parsed, set } from "../lib/dom.js";
import { keepPolling, request } from "../lib/server.js";
import "./page.js";

const SMALLEST_FIT = 0.2;
const TURN_MS = 8000;

const parts = (/** @type {Document} */ page) => all("[data-part]", page);

const address = location.pathname + location.search; // Printing hides it for a moment.
/** @type {HTMLElement} */
const live = $("#live");
const shown = new Map(parts(document).map((part) => [part.id, part.outerHTML]));
// Clocks run from the server's time, since a TV's own may be wrong.
let heard = { server: Date.parse(live.dataset.now ?? ""), device: Date.now() };

function runClocks() {
  const now = heard.server + Date.now() - heard.device;
  for (const clock of all("[data-ends]")) {
    const minutes = Math.ceil((Date.parse(clock.dataset.ends) - now) / 60_000);
    const card = clock.closest(".card");
    set($("b", clock), String(minutes));
    for (const words of all(".in-time", card)) words.hidden = minutes <= 0;
    for (const words of all(".too-late", card)) words.hidden = minutes > 0;
  }
}

// Only a TV's layout reads --fit, and only there can a part overflow.
function fit() {
  for (const part of all("#live [data-part]")) {
    const { scrollTop } = part;
    for (let size = 1; size > SMALLEST_FIT; size *= 0.95) {
      part.style.setProperty("--fit", String(size));
      const isTooWide = all(".side > span, .columns", part).some(
        (name) => name.scrollWidth > name.clientWidth,
      );
      if (part.scrollHeight <= part.clientHeight && !isTooWide) break;
    }
    part.scrollTop = scrollTop;
  }
}

// Nobody can scroll a TV, so what is too long even in small type is shown a screenful at a time.
let wasScrolled = false;
function turn() {
  for (const part of wasScrolled ? [] : all("[data-part]", live)) {
    const isAtEnd = part.scrollTop + part.clientHeight >= part.scrollHeight - 1;
    part.scrollTop = isAtEnd ? 0 : part.scrollTop + 0.75 * part.clientHeight;
  }
  wasScrolled = false;
}

/** @param {string} html */
function swapIn(html) {
  const page = parsed(html);
  const fresh = $("#live", page);
  if (fresh?.dataset.book !== live.dataset.book) return location.replace(address);
  Object.assign(live.dataset, fresh.dataset);
  const focused = document.activeElement?.getAttribute("href");
  for (const part of parts(page)) {
    if (shown.get(part.id) === part.outerHTML) continue;
    shown.set(part.id, part.outerHTML);
    const old = $(`#${part.id}`);
    const { scrollTop } = old;
    old.replaceWith(part);
    part.scrollTop = scrollTop;
    const again = all("a", part).find((a) => a.getAttribute("href") === focused);
    again?.focus({ preventScroll: true });
  }
  fit();
}

/** @param {boolean} isStale */
function markStale(isStale) {
  if ($("#stale").hidden !== isStale) return;
  $("#heard").textContent = new Date(heard.server).toLocaleTimeString([], { timeStyle: "short" });
  $("#stale").hidden = !isStale;
  live.classList.toggle("is-stale", isStale);
  fit();
}

async function poll() {
  if (!live.isConnected) return;
  const headers = {
    "X-Results": live.dataset.results ?? "",
    "If-None-Match": `W/"${live.dataset.tag}"`,
  };
  const reply = await request(address, { headers }).catch(() => null);
  if (reply?.kind === "outdated") return location.replace(address);
  if (reply?.cause && reply.status === 404) {
    set($("#stale"), reply.cause, { hidden: false });
    return live.remove();
  }
  const isHeard = reply?.status === 200 || reply?.status === 304;
  if (reply?.status === 200) swapIn(reply.text);
  if (isHeard && reply.time) heard = { server: reply.time, device: Date.now() };
  markStale(!isHeard);
  runClocks();
  return isHeard;
}

if (document.body.classList.contains("board")) {
  stayAwake();
  for (const type of ["wheel", "touchmove", "keydown"]) {
    addEventListener(type, () => (wasScrolled = true));
  }
  setInterval(turn, TURN_MS);
}
live.addEventListener("click", ({ target }) => {
  const cell = /** @type {Element} */ (target).closest("td");
  cell?.parentElement?.querySelector("a")?.click();
});
addEventListener("resize", fit);
keepPolling(poll);
$("#reload").remove();
fit();
