// The table screen's entry: it finds the game to show, and listens for taps.
import { whole } from "../game/deals.js";
import { isUnsent, newKept } from "../game/kept.js";
import { stayAwake } from "../lib/awake.js";
import { $ } from "../lib/dom.js";
import { rest } from "../lib/every-page.js";
import { keepPolling, request } from "../lib/server.js";
import { isResult } from "../scoring/endings.js";
import { dispatch, findGame, keep, phone, readAll, serverTime } from "../sync/store.js";
import { ACTIONS, close, follow, saveAsFile } from "./actions.js";
import { afterPaint } from "./drawing/attention.js";
import { showPart } from "./drawing/screen.js";
import { changed, show, start } from "./night.js";
import { isOpen, kept, syncTab, tab } from "./tab.js";
import { onTyped } from "./typing.js";

const [, role, key] = location.pathname.split("/");
const { start: page, dead } = $("#start").dataset;

/** Storage can be blocked. @template T @param {() => T} read */
function stored(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The page brings its game, unless it is the empty table, which a phone keeps for use offline. */
async function begin() {
  phone.role = role === "watch" ? role : "score";
  tab.canScore = !!$("#pad");
  readAll();
  const hasEarlierWork =
    tab.canScore &&
    stored(() => Object.keys(localStorage).some((name) => /^spades(-|.table)/.test(name)));
  const earlier = hasEarlierWork ? await import("../sync/earlier-releases.js") : null;
  earlier?.convertOutboxes();
  const starting = stored(() => JSON.parse(sessionStorage.starting));
  if (page) {
    const name = opened(JSON.parse(page));
    earlier?.convertFirstDraft(name);
    show(name);
  } else if (role === "table" && starting) {
    const game = whole(starting.game);
    const stopped = isResult(game) ? "leader" : null;
    start({ ...game, stopped }, { id: starting.id, scorebook: starting.scorebook });
  } else {
    const found = findGame((each) => each.key === key && (!dead || isUnsent(each)));
    if (found) show(found.name);
  }
  if (starting && kept()?.mine.id === starting.id) sessionStorage.clear();
}

/** @param {any} given */
function opened(given) {
  const { heard } = given;
  const known = findGame(({ uid }) => uid === heard.uid);
  if (!known) keep(newKept({ ...heard, game: whole(heard.game) }, serverTime()));
  const name = known?.name ?? heard.uid;
  dispatch("opened", name, given);
  return name;
}

async function waitForTheServer() {
  const reply = await request("/healthz").catch(() => null);
  if (!reply || reply.status >= 500) return;
  if (role === "table") location.replace("/");
  else location.reload();
}

async function poll() {
  changed(); // The clock has moved.
  await syncTab();
  // Nobody is there to reload a TV for a new release.
  if (role === "watch" && phone.troubles[tab.name]?.includes("Reload")) location.reload();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const control = /** @type {any} */ (event.target).closest("a, button");
  if (!control || event.ctrlKey || event.metaKey) return;
  const action = Object.keys(ACTIONS).find((name) => name in control.dataset);
  if (!action && !control.href) return;
  event.preventDefault();
  if (action) ACTIONS[action](control.dataset[action], control);
  else follow(control.href, control.dataset.name ?? control.text.trim());
}

/** A key answers as the finger lifts: the click that would follow costs a frame. @param {TouchEvent} event */
function onLift(event) {
  const { clientX, clientY, target } = event.changedTouches[0];
  const pressed = /** @type {Element} */ (target).closest("[data-key]:enabled");
  const isStillOnIt = pressed?.contains(document.elementFromPoint(clientX, clientY));
  if (!event.cancelable || event.touches.length || !isStillOnIt) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (pressed).click();
}

/** Back closes what is open. Its place in the history outlasts it, and is then passed through. */
function onBack() {
  if (history.state?.isSpare) return;
  if (isOpen()) close();
  else history.back();
}

async function run() {
  await begin();
  if (!kept()) {
    showPart("gone");
    // After a restored backup, this phone's copy may be the only one.
    const last = findGame((each) => each.key === key);
    if (last) $("#gone button").onclick = () => saveAsFile(last.mine);
    else $("#gone button").remove();
    if (!dead) keepPolling(waitForTheServer);
    return;
  }
  phone.onChange = changed;
  if (tab.canScore) afterPaint(() => $(".dock").scrollIntoView({ block: "nearest" }));
  addEventListener("click", onClick);
  $("#keys")?.addEventListener("touchend", onLift);
  $("#all-hands").onclick = () => rest(); // Rows come under the finger.
  addEventListener("popstate", onBack);
  addEventListener("storage", () => {
    readAll();
    changed();
  });
  onTyped((typed) => ACTIONS.key(typed, document.body));
  stayAwake();
  keepPolling(poll);
}

// A browser that lacks what the pad needs keeps the link to the plain page.
if (role === "watch" || CSS.supports("selector(:has(a))")) run();
