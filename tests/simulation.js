// Three phones at one table, on a bad network. Each runs the table's own sync.js and reducer.
// Requests go out as lines of JSON to test_simulation.py, where the real app answers them.
import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { disputeOf } from "../static/js/table/state/disputes.js";
import { viewOf } from "../static/js/table/state/outbox.js";
import { turnOf, undoStacks } from "../static/js/table/state/taps.js";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
async function ask(message) {
  console.log(JSON.stringify(message));
  return JSON.parse((await lines.next()).value);
}

let seed = 0;
function random() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}
const pick = (items) => items[Math.floor(random() * items.length)];
const upTo = (most) => 1 + Math.floor(random() * most);

let phones, active, isCalm, entered, excused, chosen, latest;
let loads = 0;
const tally = {};
const count = (what) => Object.assign(tally, { [what]: (tally[what] ?? 0) + 1 });

globalThis.crypto ??= (await import("node:crypto")).webcrypto; // Node 18 has no such global.
// A clock that only counts, so that a seed always plays the same way.
const BEGAN = Date.now() - 3_600_000;
let clock = BEGAN;
Date.now = () => {
  clock += 1000;
  return clock;
};
globalThis.document = { querySelector: () => null };
Object.defineProperty(globalThis, "localStorage", {
  value: {
    getItem: () => active.stored,
    setItem: (_, stored) => Object.assign(active, { stored }),
  },
});
globalThis.fetch = async (url, { method = "GET", headers, body }) => {
  const phone = active;
  if (phone.isCut) throw new TypeError("no network");
  const reply = await ask({ phone: phone.number, url, method, headers, body });
  if (!isCalm && random() < 0.15) act(pick(phones)); // A tap while the reply is on its way.
  active = phone;
  if (!isCalm && random() < 0.15) throw new TypeError("the reply is lost");
  return new Response(reply.body || null, reply);
};

async function reload(phone) {
  loads += 1;
  phone.app = await import(`../static/js/table/connection/sync.js?${loads}`);
}

/** A hand is known by its bids, which no two share. */
const nameOf = (hand) => typeof hand === "object" && hand.map((entry) => entry.bids).join();
const keptBy = (phone) => phone.app.current().games[phone.uid];
const handsIn = (kept) => viewOf(kept).game.hands.map(nameOf);
const disputeIn = (kept) => kept.heard && disputeOf(kept, { id: "", by: "", seen: 0, at: "" });

function follow(phone) {
  while (keptBy(phone).joined) phone.uid = keptBy(phone).joined;
}

function choose(phone, kept) {
  const { theirs, mine, choices, waits } = disputeIn(kept);
  const labels = Object.keys(choices);
  const label = labels.find((text) => text.startsWith("Same")) ?? pick(labels);
  const stuck = kept.outbox[viewOf(kept).stuck];
  if (label === "Keep theirs") excused.add(nameOf(mine));
  if (label === "Use mine") excused.add(nameOf(theirs));
  if (label.startsWith("Discard")) excused.add(nameOf(waits ? stuck.now : mine));
  for (const name of entered.keys()) chosen.add(name);
  count(label.replace(/ \d+/, ""));
  phone.app.dispatch("choose", kept.uid, { label, shown: [theirs, mine] });
}

function tapHand(phone, stopsAtBids) {
  const tap = (key) => phone.app.dispatch("key", phone.uid, { key });
  const { deal, pad, taps } = turnOf(keptBy(phone));
  if (taps.bids.includes(null)) {
    const isCopy = latest?.at === `${phone.uid} ${deal}` && latest.by !== phone && random() < 0.6;
    let bids = isCopy && latest.bids;
    while (!bids || (!isCopy && entered.has([0, 2, 1, 3].map((seat) => bids[seat]).join()))) {
      bids = pad.seats.map(() => upTo(6));
    }
    const name = [0, 2, 1, 3].map((seat) => bids[seat]).join();
    entered.set(name, { ...entered.get(name), ...(isCopy && { isCopied: true }) });
    latest = { at: `${phone.uid} ${deal}`, by: phone, bids };
    while (turnOf(keptBy(phone)).past.length) phone.app.dispatch("undo", phone.uid);
    if (turnOf(keptBy(phone)).deal !== deal || !turnOf(keptBy(phone)).taps.bids.includes(null))
      return;
    for (const seat of pad.order) tap(bids[seat]);
  }
  const turn = turnOf(keptBy(phone));
  if (stopsAtBids || turn.asked.kind !== "won" || turn.deal !== deal) return;
  entered.get(nameOf(turn.was)).isPlayed = true;
  tap(pick([6, 7, 7, 7]));
}

function act(phone) {
  active = phone;
  follow(phone);
  const kept = keptBy(phone);
  const { dispatch, newKey } = phone.app;
  const { game, card, ledger } = viewOf(kept);
  const previous = kept.heard.night.previous;
  const send = (command) => dispatch("commands", kept.uid, { commands: [command] });
  const [roll, before, number] = [random(), handsIn(kept), upTo(game.hands.length) - 1];
  const [deal, was] = [game.deals[number], game.hands[number]];
  if (kept.gone) {
    if (phone.app.current().games[previous.uid]?.heard) phone.uid = previous.uid;
    return;
  }
  if (disputeIn(kept) && (!disputeIn(kept).waits || roll < 0.2)) return choose(phone, kept);
  if (roll < 0.12 && undoStacks(kept)[0].length) dispatch("undo", kept.uid);
  else if (roll < 0.12 && previous && !was && phone.app.current().games[previous.uid]?.heard) {
    phone.uid = previous.uid;
    return dispatch("withdraw", previous.uid, { of: kept.uid });
  } else if (roll < 0.16) dispatch("redo", kept.uid);
  else if (roll < 0.21 && was) send({ type: "edit", deal, was, now: [] });
  else if (roll < 0.27 && was) {
    const won = upTo(13);
    const now = was.map((entry, side) => ({ ...entry, tricks: [side ? 13 - won : won] }));
    send({ type: "edit", deal, was, now });
  } else if (roll < 0.31 && was) {
    send({ type: "edit", deal, was, now: [{ ...was[0], adjust: upTo(3) }, was[1]] });
  } else if (card.ending) {
    const [id, key] = [newKey(), newKey()];
    dispatch("start", kept.uid, { id, key, game: { rules: game.rules, sides: game.sides } });
    phone.uid = id;
    return count("rematch");
  } else if (roll < 0.37) send({ type: "misdeal", deal: ledger.facts.deal, pass_deal: true });
  else if (roll < 0.39) send({ type: "stop", deal: ledger.facts.deal, was: null, now: "leader" });
  else return tapHand(phone, roll < 0.5);
  // Only what a player took off their own sheet is excused.
  const after = handsIn(keptBy(phone));
  for (const name of before) if (!after.includes(name)) excused.add(name);
  const hasUndoneBids = roll < 0.16 && !viewOf(keptBy(phone)).game.in_play.length;
  if (hasUndoneBids && !after.includes(nameOf(game.in_play))) excused.add(nameOf(game.in_play));
}

async function sync(phone, ...uids) {
  active = phone;
  follow(phone);
  await phone.app.sync(phone.uid, ...uids);
}

async function run(number) {
  [seed, isCalm, latest] = [number * 7919, false, null];
  clock = BEGAN;
  [entered, excused, chosen] = [new Map(), new Set(), new Set()];
  const { key, heard } = await ask({ do: "begin" });
  phones = [0, 1, 2].map((each) => ({ number: each, uid: heard.uid, stored: null }));
  for (const phone of phones) {
    active = phone;
    await reload(phone);
    phone.app.dispatch("opened", heard.uid, { key, heard });
  }
  for (let turn = 0; turn < 110; turn += 1) {
    const [phone, roll] = [pick(phones), random()];
    if (roll < 0.07) phone.isCut = !phone.isCut;
    else if (roll < 0.1) await reload(phone);
    else if (roll < 0.12) await ask({ do: "lose cookies", phone: phone.number });
    else if (roll < 0.123) await ask({ do: "restart" });
    else if (roll < 0.6) await sync(phone);
    else act(phone);
  }

  isCalm = true;
  const games = (phone) => {
    active = phone;
    return Object.values(phone.app.current().games);
  };
  const isStranded = (phone, kept) =>
    kept.gone ||
    (kept.parent && isStranded(phone, phone.app.current().games[kept.parent] ?? { gone: true }));
  const waiting = (phone) =>
    games(phone).filter((kept) => kept.outbox.length && !isStranded(phone, kept));
  for (let round = 0; phones.some((phone) => waiting(phone).length); round += 1) {
    assert.ok(round < 300, "an outbox never empties");
    for (const phone of phones) {
      phone.isCut = false;
      await sync(phone);
      for (const kept of waiting(phone)) if (disputeIn(kept)) choose(phone, kept);
    }
  }
  const server = await ask({ do: "games" });
  for (const phone of phones) {
    phone.isCut = false;
    await sync(phone, ...games(phone).map((kept) => kept.uid));
    for (const kept of games(phone).filter((each) => each.heard)) {
      // A game that was taken back keeps its hands on the phone, which offers them as a file.
      if (!isStranded(phone, kept)) assert.deepEqual(viewOf(kept).ledger.facts, server[kept.uid]);
      else for (const { now } of kept.outbox) if (Array.isArray(now)) excused.add(nameOf(now));
    }
  }
  const recorded = Object.values(server).flatMap((facts) =>
    Object.keys(facts).flatMap((name) =>
      name.endsWith(".tricks") ? facts[name.replace("tricks", "bids")].join() : [],
    ),
  );
  for (const [name, { isPlayed, isCopied }] of entered) {
    const times = recorded.filter((each) => each === name).length;
    if (isPlayed) count(times ? "recorded" : "given up");
    assert.ok(times || !isPlayed || excused.has(name), `the hand bid ${name} is lost`);
    // A player may say of a hand that two phones have that both were played.
    assert.ok(times < 2 || (isCopied && chosen.has(name)), `the hand bid ${name} is doubled`);
  }
}

for (let number = +process.argv[2]; number <= +process.argv[3]; number += 1) {
  await run(number).catch((error) => {
    throw new Error(`run ${number}`, { cause: error });
  });
}
await ask({ do: "finish", tally });
process.exit();
