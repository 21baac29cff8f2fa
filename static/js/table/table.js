// The scorer's screen: turns taps into a draft, and keeps it in step with the server.
import { $, fill, make } from "./dom.js";
import {
  catchUp,
  current,
  draft,
  isWaiting,
  keep,
  latest,
  load,
  queue,
  reopen,
  send,
  tap,
  untap,
} from "./draft.js";
import { poll, post, whileVisible } from "./live.js";
import { announce, drawTrouble, notify } from "./notices.js";
import { drawPad } from "./pad.js";
import { answer, bidQuestion, meaning, question, seatsOf } from "./questions.js";
import { isOffered, onTyped } from "./typing.js";

const DOUBLE_TAP_MS = 300;
const QUICK_REPLY_MS = 200;
const deafUntil = { keys: 0, undo: 0 };
let writing = null; // The write under way.
let trouble = ""; // Why the server is out of reach.
let undone = null; // The draft before Undo took back a tap.
let isTakingBack = false;
let pressedAt = 0;

const asking = () => question(current().deal, current().entry);
const turn = () => JSON.stringify([current().deal.number, { ...asking(), name: null }]);
const isLocked = () =>
  isTakingBack || isWaiting() || Boolean(draft?.refused) || (latest.over && !draft);

function draw() {
  const { deal, entry } = current();
  const focused = $("pad").contains(document.activeElement) && document.activeElement;
  $("pad").hidden = latest.over && !draft;
  drawPad(deal, entry, asking(), isLocked());
  $("undo").disabled = isWaiting() || (!draft && "spent" in $("undo-form").dataset);
  const offersOneBid = (side) =>
    !isLocked() && !deal.unbid && !entry.team[side] && seatsOf(deal, side).length > 1;
  fill(
    $("one-bid"),
    deal.sides.flatMap((name, side) =>
      offersOneBid(side) ? make("button", { "data-team": side }, `One bid for ${name}`) : [],
    ),
  );
  drawTrouble(trouble);
  if (focused && $("pad").hidden) $("verdict").focus();
  else if (focused && (focused.disabled || focused.hidden || !focused.isConnected))
    ($("keys").querySelector("[data-who]") ?? $("question")).focus();
}

function rest(part) {
  deafUntil[part] = performance.now() + DOUBLE_TAP_MS;
  const { classList } = document.querySelector(".dock"); // The buttons that end a game rest too.
  classList.add("resting");
  setTimeout(() => classList.remove("resting"), DOUBLE_TAP_MS);
}

function heard(reply) {
  trouble = reply.fresh ? "" : reply.problem;
  if (reply.fresh) undone = null;
  if (reply.fresh && draft?.refused) $("notice").hidden = true;
  draw();
  if (reply.fresh) announce($("notice").dataset.say);
}

async function flush() {
  if (writing || !draft?.unsent || draft.refused) return;
  const reply = await (writing = send());
  writing = null;
  heard(reply);
  if (reply.fresh) flush();
}

function change(entry, what) {
  tap(entry, what);
  undone = null;
  flush();
  // A finished hand's reply is usually here at once, and drawing the wait would only delay it.
  if (isWaiting()) return setTimeout(draw, QUICK_REPLY_MS);
  draw();
  notify("");
}

function reply(value) {
  const { deal, entry } = current();
  const asked = asking();
  if (value === null) return;
  const next = answer(deal, entry, asked, value);
  // Neighbours often bid the same, so from one bid to the next a quick second tap counts.
  if (asked.kind !== "bid" || bidQuestion(deal, next)?.kind !== "bid") rest("keys");
  change(next, `the ${["bid", "who"].includes(asked.kind) ? "bid" : "tricks"} for ${asked.name}`);
}

function press(key) {
  const { deal, entry } = current();
  if (isLocked() || !isOffered(key)) return;
  if (key === "blind") change({ ...entry, blind: !entry.blind }, "Blind");
  else reply(meaning(deal, entry, asking(), key === "nil" ? key : Number(key)));
}

// Asks for a seat's bid again. A second tap on the seat lets the bid stand.
function changeBid(seat) {
  const { entry } = current();
  change(
    { ...entry, changing: entry.changing === seat ? null : seat, nil: null, blind: false },
    "the change of bid",
  );
}

function takeOneBid(side) {
  const { deal, entry } = current();
  const hasBid = seatsOf(deal, side).some((seat) => entry.bids[seat] !== null);
  const team = entry.team.map((isTeam, each) => isTeam || each === side);
  change(
    { ...entry, team, changing: hasBid ? side : null, nil: null, blind: false },
    "one bid for the side",
  );
}

async function takeBack(url, isUndo) {
  rest("undo");
  while (writing) await writing;
  if (isWaiting()) return;
  if (isUndo && draft?.past.length) {
    undone = draft;
    const what = untap();
    flush();
    draw();
    return notify(`Took back ${what}.`, true);
  }
  if (!isUndo && undone) {
    keep(undone);
    undone = null;
    flush();
    draw();
    return notify("");
  }
  const before = latest;
  isTakingBack = true;
  setTimeout(draw, QUICK_REPLY_MS);
  const result = await (writing = post(url, Object.fromEntries(new FormData($("undo-form")))));
  writing = null;
  isTakingBack = false;
  if (result.status === 200 && result.fresh) keep(null);
  catchUp();
  const lostBids =
    before.number === latest.number && before.bids[0] !== null && latest.bids[0] === null;
  if (isUndo && result.status === 200 && lostBids) reopen(before.bids);
  heard(result);
  if (!result.fresh) notify(`Nothing was ${isUndo ? "undone" : "redone"}.`, !isUndo);
}

addEventListener("pointerdown", (event) => (pressedAt = event.timeStamp));
addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const isDeaf = (part) => event.detail > 0 && pressedAt < deafUntil[part];
  const { key, who, seat, team, do: action } = button.dataset;
  if (button.form?.id === "undo-form") {
    event.preventDefault();
    if (!isDeaf("undo"))
      takeBack(button.id === "undo" ? button.form.action : button.formAction, button.id === "undo");
  } else if (key && !isDeaf("keys")) press(key);
  else if (who && !isDeaf("keys")) reply(Number(who));
  else if (seat && !isLocked()) changeBid(Number(seat));
  else if (team) takeOneBid(Number(team));
  else if (action) {
    if (action === "insist") queue(latest);
    else keep(null);
    flush();
    draw();
  }
});

onTyped(press);
addEventListener("storage", () => (load(), draw())); // The same game in another tab.

whileVisible(async () => {
  if (writing) return;
  if (draft?.unsent && !draft.refused) return flush();
  const before = turn();
  const result = await poll();
  if (!result || (!result.fresh && result.problem === trouble)) return;
  catchUp();
  if (before !== turn()) rest("keys");
  heard(result);
});

load();
catchUp();
flush();
draw();
