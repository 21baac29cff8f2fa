// The table screen's entry. It finds the game to show, and listens for taps.
import { fromFile } from "../game/file.js";
import { copyOfSnapshot } from "../game/replies.js";
import { stayAwake } from "../lib/awake.js";
import { $ } from "../lib/dom.js";
import { rest, storedKeys } from "../lib/every-page.js";
import { keepPolling, request } from "../lib/server.js";
import { forgetAll, recall } from "../lib/tab-storage.js";
import { isDecidedAtStart } from "../scoring/endings.js";
import { serverTime } from "../sync/clock.js";
import { dispatch, findCopy, loadCopies, openStore, phone, saveCopy } from "../sync/store.js";
import { ACTIONS, closeWhatIsOpen, followLink } from "./actions.js";
import { afterPaint } from "./drawing/attention.js";
import { showPart } from "./drawing/screen.js";
import { refresh, showCopy, startGame } from "./night.js";
import { isAnythingOpen, shownCopy, syncTab, tab } from "./tab.js";
import { onTyped } from "./typing.js";

const CLOCK_MS = 2000;

const [, role, key] = location.pathname.split("/");
const { start: pageJson, dead: isDeadLink } = $("#start").dataset;

/** The page brings its game, unless it is the empty table. That serves for a link that opens
 * nothing, and for a phone with no network. */
async function findGameToShow() {
  phone.role = role === "watch" ? role : "score";
  await openStore();
  const hasEarlierWork = storedKeys().some((name) => /^spades(-|\.table|\.game\.)/.test(name));
  const earlier =
    hasEarlierWork && tab.canScore ? await import("../sync/earlier-releases.js") : null;
  earlier?.convertEarlierCopies();

  const starting = recall("starting");
  if (pageJson) {
    const localId = openPagesGame(JSON.parse(pageJson));
    earlier?.convertFirstDraft(/** @type {any} */ (phone.copies.get(localId)));
    showCopy(localId);
  } else if (role === "table" && starting) {
    const game = fromFile(starting.game);
    const stopped = isDecidedAtStart(game) ? "leader" : null;
    startGame({ ...game, stopped }, { id: starting.id, scorebook: starting.scorebook });
  } else {
    const copy = findCopy((each) => each.key === key);
    if (copy) showCopy(copy.localId);
  }
  // The new-game form has done its work, and need not be filled in again as it was.
  if (starting && shownCopy()?.mine.id === starting.id) forgetAll();
}

/** A game that went missing and was imported again has a new uid, and is known by its own id.
 * @param {any} page What web/game/table.py puts in the page. */
function openPagesGame(page) {
  const { snapshot } = page;
  const copy =
    findCopy(({ uid }) => uid === snapshot.uid) ??
    findCopy(({ link, mine }) => link.state === "missing" && mine.id === snapshot.game.id);
  if (!copy) saveCopy(copyOfSnapshot(snapshot, serverTime()));
  const localId = copy?.localId ?? snapshot.uid;
  dispatch("pageOpened", localId, page);
  return localId;
}

async function reloadOnceServerAnswers() {
  const reply = await request("/healthz").catch(() => null);
  if (!reply || reply.status >= 500) return false;
  if (role === "table") location.replace("/");
  else location.reload();
}

async function poll() {
  const isAnswered = await syncTab();
  // Nobody is there to reload a TV for a new release.
  if (role === "watch" && phone.troubles[tab.localId]?.isOutdated) location.reload();
  return isAnswered;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const control = /** @type {any} */ (event.target).closest("a, button");
  if (!control || event.ctrlKey || event.metaKey) return;
  const action = Object.keys(ACTIONS).find((name) => name in control.dataset);
  if (!action && !control.href) return;
  event.preventDefault();
  if (action) ACTIONS[action](control.dataset[action], control);
  else followLink(control.href, control.dataset.name ?? control.text.trim());
}

/** A key answers as the finger lifts, since the click that would follow costs a frame.
 * @param {TouchEvent} event */
function onLift(event) {
  const { clientX, clientY, target } = event.changedTouches[0];
  const pressed = /** @type {Element} */ (target).closest("[data-key]:enabled");
  const isStillOnIt = pressed?.contains(document.elementFromPoint(clientX, clientY));
  if (!event.cancelable || event.touches.length || !isStillOnIt) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (pressed).click();
}

/** Back closes what is open. With nothing open, it passes through the spare entry in the history. */
function onBack() {
  if (history.state?.isSpare) return;
  if (isAnythingOpen()) closeWhatIsOpen();
  else history.back();
}

function onAnotherTabsWrite() {
  loadCopies();
  refresh();
}

async function run() {
  await findGameToShow();
  if (!shownCopy()) {
    showPart("gone");
    if (!isDeadLink) keepPolling(reloadOnceServerAnswers);
    return;
  }
  phone.onChange = refresh;
  if (tab.canScore) afterPaint(() => $(".dock").scrollIntoView({ block: "nearest" }));
  addEventListener("click", onClick);
  $("#keys")?.addEventListener("touchend", onLift);
  $("#all-hands").onclick = () => rest(); // Unfolding brings rows under the finger.
  addEventListener("popstate", onBack);
  addEventListener("storage", onAnotherTabsWrite);
  onTyped((typed) => ACTIONS.key(typed, document.body));
  stayAwake();
  setInterval(refresh, CLOCK_MS);
  keepPolling(poll);
}

// A browser that lacks what the pad needs keeps the link to the plain page.
if (role === "watch" || CSS.supports("selector(:has(a))")) run();
