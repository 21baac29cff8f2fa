// The table screen's entry: it turns taps into events, and follows the night from game to game.
/** @import {Facts, Pointer, Unsigned} from "./types.js" */
import { $, copy } from "../lib/dom.js";
import { isDecidedAtStart } from "../scoring/endings.js";
import { gameOf, handAt } from "../scoring/facts.js";
import { viewOf } from "./outbox.js";
import { PANELS, sayBooks } from "./panels.js";
import { draw, drawClock, tab } from "./screen.js";
import { fitSeats, nextGame } from "./seats.js";
import { current, dispatch, line, newKey, sync } from "./sync.js";
import { turnOf, undoStacks } from "./taps.js";
import { onTyped } from "./typing.js";

const POLL_MS = 2000;
const kept = () => current().games[tab.uid];

/** @param {string} type @param {object} details */
function tap(type, details = {}, uid = tab.uid) {
  tab.isTapping = true;
  dispatch(type, uid, details);
  tab.isTapping = false;
  // The request leaves after the screen is painted.
  if (current().games[uid].outbox.length) requestAnimationFrame(() => setTimeout(() => sync()));
}

/** @param {Unsigned} command */
function send(command) {
  close();
  tap("commands", { commands: [command] });
}

function close() {
  $("#panel").replaceChildren();
  tab.showsRulings = false;
}

/** @type {string | undefined} */
let latest;

/** Shows another game of the night: in this page, if the phone has it. @param {Pointer} pointer */
function go({ uid, key }) {
  const game = current().games[uid];
  if (!game?.heard || game.gone || game.key !== key)
    return location.replace(`/${line.role}/${key}`);
  [tab.uid, latest] = [uid, game.heard.night.latest?.uid];
  history.replaceState(null, "", `/${line.role}/${key}`);
  close();
  draw();
}

/** Draws, and then goes where the night has gone. */
function changed() {
  const game = kept();
  if (game?.joined) return go(current().games[game.joined]);
  if (game && !location.pathname.endsWith(game.key))
    history.replaceState(null, "", `/${line.role}/${game.key}`);
  draw();
  if (!game?.heard || tab.isTapping) return;
  const [{ night }, view] = [game.heard, viewOf(game)];
  if (game.gone && night.previous && !view.game.hands.length && !game.outbox.length)
    return go(night.previous);
  if (night.latest && night.latest.uid !== latest && view.card.ending && !game.outbox.length)
    go(night.latest);
  else if (!game.outbox.length) latest = night.latest?.uid;
}

/** @param {Facts} game @param {string} [parent] */
function start(game, parent) {
  const [id, key] = [newKey(), newKey()];
  tap("start", { id, key, game }, parent ?? id);
  go({ uid: id, key });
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
  tap("correct");
  $("h2", form).focus();
}

/** A page that needs the server is opened only once the server has answered, with all that waited.
 * @param {HTMLAnchorElement} link */
async function follow(link) {
  if (!(link.pathname === "/" && navigator.serviceWorker?.controller)) {
    await sync(tab.uid);
    if (line.trouble || kept().parent)
      return tap("note", {
        note: `${link.dataset.name ?? link.textContent?.trim()} needs the server. The game goes on here.`,
      });
  }
  location.assign(link.href);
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
    close();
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
  undo() {
    const game = kept();
    const previous = game.heard?.night.previous;
    close();
    if (!previous || game.fix || turnOf(game).past.length || undoStacks(game)[0].length)
      return tap("undo");
    tap("withdraw", { of: game.uid, key: previous.key }, previous.uid);
    go(previous);
  },
  redo: () => tap("redo"),
  close() {
    close();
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
  rematch: () => start(nextGame(viewOf(kept()).game), tab.uid),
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

function poll() {
  if (document.hidden) return;
  drawClock();
  const name = kept()?.heard?.old_name;
  const hasOldHand = line.role === "score" && line.isStored && name && localStorage[name];
  sync(tab.uid).then(
    async () => hasOldHand && !line.trouble && (await import("./old-hand.js")).replay(kept(), name),
  );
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
  latest = kept()?.heard?.night.latest?.uid;
  line.onChange = changed;
  $("#tally").replaceChildren();
  $("#sheet").replaceChildren();
  draw();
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
