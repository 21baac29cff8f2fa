// The table screen's entry: it turns taps into events.
/** @import {Pointer, Unsigned} from "./state/types.js" */
import { $, copy } from "../lib/dom.js";
import { isDecidedAtStart } from "../scoring/endings.js";
import { gameOf, handAt } from "../scoring/facts.js";
import { current, dispatch, line } from "./connection/sync.js";
import { PANELS, sayBooks } from "./drawing/panels.js";
import { closePanel, momentOf, tab } from "./drawing/screen.js";
import { fitSeats, nextGame } from "./drawing/seats.js";
import { changed, go, isOnPhone, kept, poll, reaches, show, start, tap } from "./night.js";
import { viewOf } from "./state/outbox.js";
import { turnOf, undoStacks } from "./state/taps.js";
import { onTyped } from "./typing.js";

const POLL_MS = 2000;

/** @param {Unsigned} command */
function send(command) {
  closePanel();
  tap("commands", { commands: [command] });
}

/** @param {string} name */
function open(name) {
  const isSeats = name === "stay" || name === "swap";
  const form = /** @type {HTMLFormElement} */ (copy(isSeats ? "seats" : name));
  const view = viewOf(kept());
  if (view.game.rules.trick_word === "books") sayBooks(form);
  const seated = isSeats && fitSeats(form, kept(), name === "swap");
  const command = !isSeats && PANELS[name](form, view);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (seated) start(seated(), tab.uid);
    else if (command) send(command(/** @type {any} */ (Object.fromEntries(new FormData(form)))));
  };
  $("#panel").replaceChildren(form);
  // A ruling names its hand. The others are about the moment, and go when that has passed.
  tab.panelFor = name === "renege" || name === "adjustment" ? "" : momentOf(view);
  tap("correct");
  $("h2", form).focus();
}

/** @param {HTMLAnchorElement} link */
async function follow(link) {
  const isKept = link.pathname === "/" && navigator.serviceWorker?.controller;
  if (isKept || (await reaches(link.dataset.name ?? link.text.trim()))) location.assign(link.href);
}

/** @type {Record<string, (value: string) => void>} */
const ACTIONS = {
  key: (key) => tap("key", { key: Number.isNaN(+key) ? key : +key }),
  who: (seat) => tap("key", { key: +seat }),
  seat: (seat) => tap("seat", { seat: +seat }),
  side: (side) => tap("side", { side: +side }),
  one: (side) => tap("oneBid", { side: +side }),
  choice: (label) => tap("choose", { label, shown: [tab.dispute?.theirs, tab.dispute?.mine] }),
  game: (uid) => go(current().games[uid]),
  panel: open,
  deal(deal) {
    closePanel();
    tab.showsRulings = +deal === viewOf(kept()).ledger.facts.deal;
    tap("correct", { deal: tab.showsRulings ? null : +deal });
  },
  ruling(ruling) {
    const [[kind, side], { deal }] = [ruling.split(" "), turnOf(kept())];
    const was = handAt(viewOf(kept()).ledger.facts, deal);
    const without = kind === "renege" ? { penalty_tricks: 0 } : { adjust: 0, note: "" };
    send({
      type: "edit",
      deal,
      was,
      now: was.map((entry, i) => (i === +side ? { ...entry, ...without } : entry)),
    });
  },
  do: (action) => BUTTONS[action](),
};

/** @type {Record<string, () => void>} */
const BUTTONS = {
  async undo() {
    const game = kept();
    const previous = game.heard?.night.previous;
    closePanel();
    if (!previous || game.fix || turnOf(game).past.length || undoStacks(game)[0].length)
      return tap("undo");
    if (!isOnPhone(previous) && !(await reaches("Taking back this rematch"))) return;
    tap("withdraw", { of: game.uid, key: previous.key }, previous.uid);
    go(previous);
  },
  redo: () => tap("redo"),
  close() {
    closePanel();
    tap("correct");
  },
  delete() {
    const { deal, was } = turnOf(kept());
    send({ type: "edit", deal, was, now: [] });
  },
  back() {
    const { dealer } = viewOf(kept()).game;
    send({ type: "amend", was: { dealer }, now: { dealer: +$("#deal-back").value } });
  },
  rematch() {
    if (!$("#latest").hidden) BUTTONS.latest();
    else start(nextGame(viewOf(kept()).game), tab.uid);
  },
  latest: () => go(/** @type {Pointer} */ (kept().heard?.night.latest)),
  file() {
    const file = new Blob([JSON.stringify({ format: 1, ...viewOf(kept()).game })]);
    const [href, download] = [URL.createObjectURL(file), "spades-game.json"];
    Object.assign(document.createElement("a"), { href, download }).click();
  },
};

let isAwake = false;

/** WebKit grants this only inside a tap. */
async function stayAwake() {
  if (isAwake) return;
  isAwake = true;
  const lock = await navigator.wakeLock?.request("screen").catch(() => {});
  if (lock) await new Promise((released) => lock.addEventListener("release", released));
  isAwake = false;
}

function begin() {
  const [, role, key] = location.pathname.split("/");
  const page = $("#start")?.dataset.start;
  line.role = role === "watch" ? role : "score";
  if (page) {
    const { heard, holder } = JSON.parse(page);
    dispatch("opened", heard.uid, { heard, holder, key });
    tab.uid = heard.uid;
  } else if (role === "table" && sessionStorage.starting) {
    const game = JSON.parse(sessionStorage.starting);
    sessionStorage.removeItem("starting");
    start({ ...game, stopped: isDecidedAtStart(gameOf({ ...game, deal: 1 })) ? "leader" : null });
  } else
    tab.uid =
      Object.values(current().games).find((game) => game.key === key && !game.joined)?.uid ?? "";
  line.onChange = changed;
  $("#tally").replaceChildren();
  $("#sheet").replaceChildren();
  show(tab.uid);
}

addEventListener("click", (event) => {
  stayAwake();
  const control = /** @type {any} */ (event.target).closest("a, button");
  if (!control || event.ctrlKey || event.metaKey || !kept()?.heard || $("#hand-form")) return;
  const action = Object.keys(ACTIONS).find((name) => name in control.dataset);
  if (!action && !control.href) return;
  event.preventDefault();
  if (action) ACTIONS[action](control.dataset[action]);
  else follow(control);
});

// A key answers as the finger lifts: the mouse events and click that would follow cost a frame.
$("#keys")?.addEventListener("touchend", (/** @type {TouchEvent} */ event) => {
  const { clientX, clientY, target } = event.changedTouches[0];
  const key = /** @type {Element} */ (target).closest("[data-key]:enabled");
  if (
    !event.cancelable ||
    event.touches.length ||
    !key?.contains(document.elementFromPoint(clientX, clientY))
  )
    return;
  event.preventDefault();
  /** @type {HTMLElement} */ (key).click();
});

// The plain form stays unless this browser has all that the script needs.
if (CSS.supports("selector(:has(a))") && "timeout" in AbortSignal) {
  begin();
  $("#hand-form")?.remove();
  onTyped(ACTIONS.key);
  setInterval(poll, POLL_MS);
  addEventListener("online", poll);
  addEventListener("storage", changed);
  document.addEventListener("visibilitychange", poll);
  stayAwake();
  poll();
}
