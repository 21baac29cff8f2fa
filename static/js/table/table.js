// The table screen's entry: it turns taps into events.
/** @import {Unstamped} from "../scoring/types.js" */
import { $, copy } from "../lib/dom.js";
import { isDecidedAtStart } from "../scoring/endings.js";
import { gameOf } from "../scoring/facts.js";
import { ruling } from "../scoring/incidents.js";
import { connection, current, dispatch, request, serverTime, sync } from "./connection/sync.js";
import { copyResults } from "./drawing/night.js";
import { COMMANDS, fitPanel } from "./drawing/panels.js";
import { fitSeats } from "./drawing/seats.js";
import { changed, go, goElsewhere, isOnPhone, playAgain, reaches, show, start } from "./night.js";
import { phaseOf } from "./state/kept.js";
import { viewOf } from "./state/outbox.js";
import { seatsOffer } from "./state/seats.js";
import { turnOf } from "./state/taps.js";
import { closePanel, draw, isOpen, kept, markRead, moment, tab, tap } from "./tab.js";
import { onTyped } from "./typing.js";

const POLL_MS = 2000;
const UNATTENDED_MS = 60_000;

/** @param {Unstamped} command */
function send(command) {
  closePanel();
  tap("commands", { commands: [command] });
}

/** With no server, the night's own names will do. @returns {Promise<string[]>} */
const knownNames = () =>
  request(`/score/${kept().key}/names`, {})
    .then((response) => response.json())
    .catch(() => []);

/** @param {string} name */
function open(name) {
  const isSeats = name === "stay" || name === "swap";
  const form = /** @type {HTMLFormElement} */ (copy(isSeats ? "seats" : name));
  const view = viewOf(kept());
  fitPanel(name, form, view);
  const seats = isSeats && seatsOffer(current().games, kept(), name === "swap");
  const seated = seats && fitSeats(form, seats, knownNames());
  form.onsubmit = (event) => {
    event.preventDefault();
    const entered = /** @type {any} */ (Object.fromEntries(new FormData(form)));
    if (seated) start(seated(), tab.uid);
    else send(COMMANDS[name](view.game, entered, serverTime()));
  };
  $("#panel").replaceChildren(form);
  // A ruling names its hand. The others are about the moment.
  tab.panelFor = name === "renege" || name === "adjustment" ? "" : moment();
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
  choice: (choice) => tap("choose", { choice, shown: tab.screen?.dispute?.shown }),
  game: (uid) => go(current().games[uid]),
  panel: open,
  deal(deal) {
    closePanel();
    tab.showsRulings = +deal === viewOf(kept()).ledger.facts.deal;
    tap("correct", { deal: tab.showsRulings ? null : +deal });
  },
  ruling(which) {
    const [kind, side] = which.split(" ");
    const without = kind === "renege" ? { penalty_tricks: 0 } : { adjust: 0, note: "" };
    send(ruling(viewOf(kept()).game, turnOf(kept()).number, +side, without));
  },
  do: (action) => BUTTONS[action](),
};

/** @type {Record<string, () => void>} */
const BUTTONS = {
  async undo() {
    const game = kept();
    const previous = game.heard?.night.previous;
    closePanel();
    if (!previous || tab.screen?.undoes !== "rematch") return tap("undo");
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
  rematch: playAgain,
  latest: goElsewhere,
  copy: copyResults,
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

async function poll() {
  if (document.hidden) return;
  if (!kept()) {
    // This is the kept, empty table, or another tab has crowded the game out of storage.
    const isBack = (await request("/healthz", {}).catch(() => null))?.ok;
    if (isBack && location.pathname === "/table") location.replace("/");
    else if (isBack) location.reload();
    return;
  }
  draw(); // The clock has moved.
  markRead(UNATTENDED_MS);
  await sync(tab.uid);
  const left = connection.role === "score" && connection.isStored && kept()?.heard?.old_name;
  if (left && localStorage[left] && !connection.troubles[tab.uid]) {
    await (await import("./connection/first-release.js")).replay(kept(), left);
  }
}

/** Back closes what is open. Its place in the history outlasts it, and is then passed through. */
function goBack() {
  if (history.state?.isSpare) return;
  if (isOpen()) BUTTONS.close();
  else history.back();
}

function begin() {
  const [, role, key] = location.pathname.split("/");
  const page = $("#start")?.dataset.start;
  connection.role = role === "watch" ? role : "score";
  if (page) {
    const { heard, holder } = JSON.parse(page);
    dispatch("opened", heard.uid, { heard, holder, key });
    tab.uid = heard.uid;
  } else if (role === "table" && sessionStorage.starting) {
    const game = JSON.parse(sessionStorage.starting);
    sessionStorage.removeItem("starting");
    const stopped = isDecidedAtStart(gameOf({ ...game, deal: 1 })) ? "leader" : null;
    start({ ...game, stopped }, undefined, sessionStorage.startingFor);
  } else {
    const games = Object.values(current().games).filter((game) => phaseOf(game) !== "joined");
    tab.uid = games.find((game) => game.key === key)?.uid ?? "";
  }
  connection.onChange = changed;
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
  addEventListener("popstate", goBack);
  document.addEventListener("visibilitychange", poll);
  stayAwake();
  poll();
}
