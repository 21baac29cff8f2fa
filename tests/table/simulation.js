// Three phones at one table, on a bad network. Each runs the table's own sync.js and state.
// Requests go out as lines of JSON to test_simulation.py, where the real app answers them.
import assert from "node:assert/strict";
import { AsyncLocalStorage } from "node:async_hooks";
import { createInterface } from "node:readline";
import { stuckIn, viewOf } from "../../static/js/table/state/outbox.js";
import { Phone, written } from "./phones.js";
import { Chance, oneIsRight, Player, Truth } from "./players.js";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
async function ask(message) {
  console.log(JSON.stringify(message));
  return JSON.parse((await lines.next()).value);
}

/** The phone whose script is running. */
const running = new AsyncLocalStorage();
const tally = {};
const latest = []; // What each phone did, for the report of a fault.
let [loads, clock] = [0, 0];
let chance, meanwhile;

globalThis.crypto ??= (await import("node:crypto")).webcrypto; // Node 18 has no such global.
// A clock that only counts, so that a seed always plays the same way.
const BEGAN = Date.now() - 3_600_000;
Date.now = () => {
  clock += 100;
  return BEGAN + clock;
};
globalThis.document = { querySelector: () => null };
Object.defineProperty(globalThis, "localStorage", {
  value: {
    getItem: () => running.getStore().stored,
    setItem: (_, stored) => Object.assign(running.getStore(), { stored }),
  },
});
globalThis.fetch = async (url, { method = "GET", headers, body }) => {
  const phone = running.getStore();
  if (phone.isCut) throw new TypeError("no network");
  const reply = await ask({ phone: phone.number, url, method, headers, body });
  if (meanwhile && chance.is(0.15)) meanwhile(); // A tap while the reply is on its way.
  if (meanwhile && chance.is(0.15)) throw new TypeError("the reply is lost");
  return new Response(reply.body || null, reply);
};

class RealPhone extends Phone {
  table = { time: BEGAN };

  async open(number, { key, heard }) {
    Object.assign(this, { number, uid: heard.uid, stored: null });
    await this.reload();
    return this.do("opened", { key, heard });
  }

  async reload() {
    loads += 1;
    this.app = await import(`../../static/js/table/connection/sync.js?${loads}`);
    this.app.connection.onChange = () => {
      while (this.kept.joined) this.uid = this.kept.joined;
      if (this.kept.heard && !`${this.isTapping}`.startsWith("key"))
        latest.push(`${this.number} ${this.isTapping || "heard"}: ${describe(this)}`);
      try {
        this.onChange?.(this.isTapping);
      } catch (error) {
        fail(error); // sync.js would take it for a fault of the network.
      }
    };
  }

  get state() {
    return running.run(this, () => this.app.current());
  }

  do(type, details, uid = this.uid) {
    this.isTapping = `${type} ${details?.choice ?? ""}`;
    running.run(this, () => this.app.dispatch(type, uid, details));
    this.isTapping = false;
    return this;
  }

  sync(...uids) {
    return running.run(this, () => this.app.sync(this.uid, ...uids));
  }
}

function describe({ game, kept, screen }) {
  const hands = game.hands.map((hand, i) => `${game.deals[i]}: ${written(hand)}`);
  const stuck = stuckIn(kept).map(({ type, deal, first, now }) => {
    const said = type === "edit" ? written(now) : now?.hands?.map(written).join(" | ");
    return [type, deal ?? first, said].join(" ");
  });
  return [hands.join(" | "), written(game.in_play), screen.dispute?.title, ...stuck].join(" / ");
}

/** A hand is known by its bids. */
const nameOf = (hand) => written(hand.map((entry) => ({ ...entry, tricks: [] })));
const isPlayed = (hand) => hand[0]?.tricks.length;
const twice = (names) => names.filter((name, i) => names.indexOf(name) < i);

/** The hands on a phone's sheet, and those that wait behind a dispute. */
function handsOn(kept) {
  const waiting = stuckIn(kept).flatMap(({ type, now }) =>
    type === "settle" ? now.hands : type === "edit" ? [now] : [],
  );
  return [...viewOf(kept).game.hands, ...waiting].filter(isPlayed).map(nameOf);
}

/** Everyone misses hands, slips, undoes, corrects and chooses at whim. Still the phones end up
 * agreeing, and no hand goes or is doubled but by a tap whose screen showed it. */
async function nobodyIsRight(phones) {
  const truth = new Truth(chance);
  const players = phones.map((phone) => new Player(phone, truth, tally));
  const [entered, givenUp, doubled] = [new Set(), new Set(), new Set()];

  function accountFor(phone, taps) {
    const [uid, before, bids] = [phone.uid, handsOn(phone.kept), nameOf(phone.game.in_play)];
    taps();
    const kept = phone.state.games[uid];
    const after = handsOn(kept);
    for (const name of before) if (!after.includes(name)) givenUp.add(name);
    // A change to the bids in play is a correction, if another phone has finished that hand.
    const isRebid = kept.outbox.some(
      (c) => c.was?.[0]?.bids && nameOf(c.was) === bids && nameOf(c.now) !== bids,
    );
    if (isRebid) givenUp.add(bids);
    for (const name of after) entered.add(name);
    for (const name of twice(viewOf(kept).game.hands.map(nameOf))) doubled.add(name);
  }

  function tapSomething(player) {
    const [{ phone }, roll] = [player, chance.roll()];
    const { part, undoes, notice, dispute } = phone.screen;
    const [number, { previous }] = [chance.upTo(player.sheet.length), phone.kept.heard.night];
    const isOnPhone = phone.state.games[previous?.uid]?.heard;
    if (part === "gone") phone.uid = isOnPhone ? previous.uid : phone.uid;
    else if (roll < 0.12 && undoes === "change") phone.tap("Undo");
    else if (roll < 0.12 && undoes && isOnPhone) {
      const of = phone.uid;
      phone.uid = previous.uid;
      phone.do("withdraw", { of });
    } else if (roll < 0.16 && notice.canRedo) phone.tap("Redo");
    else if (roll < 0.2 && player.sheet.length) phone.delete(number);
    else if (roll < 0.25 && player.sheet.length) phone.row(number).tap(`${chance.upTo(13)}`);
    else if (roll < 0.29 && player.sheet.length) phone.form("adjustment", number, 0, 1, "");
    else if (dispute && (!dispute.waits || roll < 0.4)) player.choose(chance.pick(dispute.choices));
    else if (part === "end") {
      const [id, key, { rules, sides }] = [phone.app.newKey(), phone.app.newKey(), phone.game];
      phone.do("start", { id, key, game: { rules, sides } }).uid = id;
      player.count("rematch");
    } else if (roll < 0.34) phone.form("misdeal", chance.is(0.5));
    else if (roll < 0.36) phone.form("stop", "leader");
    else if (roll < 0.38) phone.form("lastHand", true);
    else {
      const latest = truth.hands.at(-1);
      const isDone = !latest || player.last === latest || player.sheet.includes(latest);
      player.last = isDone || chance.is(0.3) ? truth.play() : latest;
      const text = chance.is(0.2) ? truth.slip(player.last) : player.last;
      player.enter(text, { bidsOnly: roll < 0.48 });
    }
  }
  const act = (player) => accountFor(player.phone, () => tapSomething(player));

  meanwhile = () => act(chance.pick(players));
  for (let turn = 0; turn < 110; turn += 1) {
    const [player, roll] = [chance.pick(players), chance.roll()];
    if (roll < 0.07) player.phone.isCut = !player.phone.isCut;
    else if (roll < 0.1) await player.phone.reload();
    else if (roll < 0.12) await ask({ do: "lose cookies", phone: player.phone.number });
    else if (roll < 0.123) await ask({ do: "restart" });
    else if (roll < 0.55) await player.phone.sync();
    else act(player);
  }
  meanwhile = null;

  const games = (phone) => Object.values(phone.state.games);
  const isStranded = (phone, kept) =>
    kept.gone || (kept.parent && isStranded(phone, phone.state.games[kept.parent] ?? { gone: 1 }));
  const waiting = (phone) =>
    games(phone).filter((kept) => kept.outbox.length && !isStranded(phone, kept));
  for (let round = 0; phones.some((phone) => waiting(phone).length); round += 1) {
    assert.ok(round < 300, "an outbox never empties");
    for (const player of players) {
      const { phone } = player;
      phone.isCut = false;
      await phone.sync();
      for (const { uid } of waiting(phone).filter((kept) => stuckIn(kept).length)) {
        phone.uid = uid;
        accountFor(phone, () => player.choose(chance.pick(phone.screen.dispute.choices)));
      }
    }
  }
  const server = await ask({ do: "games" });
  for (const phone of phones) {
    phone.isCut = false;
    await phone.sync(...games(phone).map((kept) => kept.uid));
    for (const kept of games(phone).filter((each) => each.heard)) {
      // A game that was taken back keeps its hands on the phone, which offers them as a file.
      if (!isStranded(phone, kept)) assert.deepEqual(viewOf(kept).ledger.facts, server[kept.uid]);
      else for (const name of handsOn(kept)) givenUp.add(name);
    }
  }
  const sheets = Object.values(server).map((facts) =>
    Object.keys(facts).flatMap((name) => {
      const sides = name.endsWith(".tricks") ? facts[name.replace("tricks", "bids")] : [];
      return sides.length ? nameOf(sides.map((bids) => ({ bids }))) : [];
    }),
  );
  for (const name of entered) {
    const isRecorded = sheets.flat().includes(name);
    players[0].count(isRecorded ? "recorded" : "given up");
    assert.ok(isRecorded || givenUp.has(name), `the hand bid ${name} is lost`);
  }
  for (const name of sheets.flatMap(twice)) {
    assert.ok(doubled.has(name), `the hand bid ${name} is doubled`);
  }
}

async function begin(target) {
  const game = await ask({ do: "begin", target });
  const phones = [];
  for (const number of [0, 1, 2]) phones.push(await new RealPhone().open(number, game));
  return phones;
}

let seed = +process.argv[2];
function fail(error) {
  console.error(`seed ${seed}:`, error, `after:\n${latest.slice(-200).join("\n")}`);
  process.exit(1);
}

for (; seed <= +process.argv[3]; seed += 1) {
  [chance, clock] = [new Chance(seed), 0];
  await oneIsRight(await begin(null), chance, tally).catch(fail);
  await nobodyIsRight(await begin(250)).catch(fail);
}
await ask({ do: "finish", tally });
process.exit();
