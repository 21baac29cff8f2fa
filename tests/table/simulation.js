// Three phones on a bad network, at a table that knows the true game. Each phone runs the app's own
// store, requests and merge. Whatever a question showed may be put right by the player who saw it.
// Anything else that ends up untrue was lost or changed unseen, and fails the run.
import assert from "node:assert/strict";
import { AsyncLocalStorage } from "node:async_hooks";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { whole } from "../../static/js/game/deals.js";
import { choicesOf } from "../../static/js/game/hearing.js";
import { isUnsent, newKept } from "../../static/js/game/kept.js";
import { hand, Phone, written } from "./phones.js";

const running = new AsyncLocalStorage(); // The phone whose script is running.
const BEGAN = Date.now() - 3_600_000;
let clock = 0;
let seed = 0;
let log = [];

// A seed always plays the same way.
Date.now = () => BEGAN + ++clock;
Math.random = () => {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
};
const chance = (share) => Math.random() < share;
const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

globalThis.crypto ??= (await import("node:crypto")).webcrypto; // Node 18 has no such global.
globalThis.document = { querySelector: () => null };
Object.defineProperty(globalThis, "localStorage", { get: () => running.getStore().storage });
globalThis.fetch = (url, options) => running.getStore().fetch(url, options);

class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    this[key] = text;
  }
}

class RealPhone extends Phone {
  table = { time: BEGAN };

  /** Each phone has its own copy of the modules, and so of what they hold. */
  static async make(number) {
    const folder = mkdtempSync(join(tmpdir(), "phone-"));
    process.on("exit", () => rmSync(folder, { recursive: true }));
    cpSync(new URL("../../static/js", import.meta.url), folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), '{"type": "module"}');
    const load = (name) => import(pathToFileURL(join(folder, "sync", name)));
    return Object.assign(new RealPhone(), {
      number,
      store: await load("store.js"),
      app: await load("sync.js"),
    });
  }

  open(server, heard) {
    Object.assign(this, {
      server,
      name: heard.uid,
      storage: new Storage(),
      isCut: false,
      losses: 0.2,
    });
    this.store.phone.games.clear();
    running.run(this, () =>
      this.store.keep(newKept({ ...heard, game: whole(heard.game) }, Date.now())),
    );
  }

  /** Only what was stored is left. */
  reload() {
    this.store.phone.games.clear();
    for (const key of Object.keys(this.storage)) this.storage[key] += " ";
    running.run(this, this.store.readAll);
  }

  get kept() {
    return this.store.phone.games.get(this.name);
  }

  do(type, details) {
    running.run(this, () => this.store.dispatch(type, this.name, details));
    return this;
  }

  async fetch(url, { method, headers, body }) {
    if (this.isCut) throw new TypeError("no network");
    const reply = await this.server.request({ phone: this.number, url, method, headers, body });
    if (chance(this.losses)) throw new TypeError("the reply is lost");
    return new Response(reply.body || null, reply);
  }

  sync() {
    return running.run(this, () => this.app.sync(() => this.name));
  }
}

/** A hand is known by its bids. */
const nameOf = (entries) => entries.map(({ bids }) => bids.join("+")).join(" ");

/** Each hand's tricks and agreed points by its name, and whether the game is stopped. */
function factsOf(game) {
  const hands = (game?.hands ?? []).map((each) => [
    nameOf(each),
    `${each[0].tricks} ${each[0].adjust}`,
  ]);
  return new Map([...hands, ["stopped", `${game?.stopped}`]]);
}

class Evening {
  truth = new Map([["stopped", "null"]]);
  twice = new Set(); // Hands that two phones entered apart.
  dealt = 0;
  points = 0;
  /** The latest hand, while a second phone may still enter it. */
  latest = null;

  constructor(phones, tally) {
    Object.assign(this, { phones, tally });
  }

  note(phone, what) {
    this.tally[what] = (this.tally[what] ?? 0) + 1;
    log.push(
      `${phone.number} ${what}: ${phone.game.hands.map((each) => `${written(each)} (${each[0].adjust})`).join(" | ")}`,
    );
  }

  deal(won = anyOf([5, 6, 7, 8])) {
    const [a, b, c, d] = [...(this.dealt++).toString(4).padStart(4, "0")].map(
      (digit) => +digit + 1,
    );
    return `${a}+${b} ${won}, ${c}+${d} ${13 - won}`;
  }

  /** A player changes only what their phone has right, and what no other is in the middle of. */
  mayChange(phone, name) {
    const isBusy = ({ kept: { mine, base, sent } }) =>
      !base ||
      [mine, sent?.game ?? mine].some(
        (each) => factsOf(each).get(name) !== factsOf(base.game).get(name),
      );
    const isRight = factsOf(phone.game).get(name) === this.truth.get(name);
    if (name === "stopped" && isBusy(phone)) return false;
    const isShared = !this.twice.has(name) || factsOf(phone.kept.base?.game).has(name);
    return isRight && isShared && !this.phones.some((other) => other !== phone && isBusy(other));
  }

  /** What a phone does now becomes true. */
  change(phone, name, what, taps) {
    if (!this.mayChange(phone, name)) return;
    taps();
    const fact = factsOf(phone.game).get(name);
    if (fact) this.truth.set(name, fact);
    else this.truth.delete(name);
    if (this.latest && nameOf(hand(this.latest)) === name) this.latest = null;
    this.note(phone, what);
  }

  enter(phone, text) {
    if (phone.game.in_play.length) phone.move("misdeal", false);
    phone.enter(text);
  }

  async act(phone) {
    if (phone.kept.theirs) return this.choose(phone);
    const roll = Math.random();
    const number = 1 + Math.floor(Math.random() * phone.game.hands.length);
    const name = phone.game.hands.length ? nameOf(phone.game.hands[number - 1]) : null;
    if (phone.game.stopped)
      return this.change(phone, "stopped", "play on", () => phone.move("stop", null));
    if (this.truth.get("stopped") !== "null") return;
    if (roll < 0.03) return this.change(phone, "stopped", "stop", () => phone.move("stop", "draw"));
    if (roll < 0.13 && name)
      return this.change(phone, name, "correction", () =>
        phone.row(number).tap(`${anyOf([2, 3, 4, 9, 10])}`),
      );
    if (roll < 0.21 && name)
      return this.change(phone, name, "ruling", () =>
        phone.move("ruled", number, 0, { adjust: ++this.points }),
      );
    if (roll < 0.26 && name)
      return this.change(phone, name, "deletion", () => phone.delete(number));
    if (roll < 0.38 && name && this.mayChange(phone, name)) return this.undoASlip(phone, number);
    if (roll < 0.6 && this.latest) return this.enterAgain(phone);
    this.latest = this.deal();
    this.enter(phone, this.latest);
    const played = nameOf(hand(this.latest));
    this.truth.set(played, factsOf(phone.game).get(played));
    this.note(phone, "hand");
  }

  enterAgain(phone) {
    if (factsOf(phone.game).has(nameOf(hand(this.latest)))) return;
    this.twice.add(nameOf(hand(this.latest)));
    const isSlip = chance(0.3);
    this.enter(phone, isSlip ? this.latest.replace(/ \d+,/, " 1,") : this.latest);
    if (isSlip) this.latest = null;
    this.note(phone, isSlip ? "slip" : "same hand");
  }

  /** The slip is sent before it is undone, and the reply to it is lost. */
  async undoASlip(phone, number) {
    const { losses } = phone;
    const isHand = chance(0.5);
    if (isHand) this.enter(phone, this.deal());
    else phone.move("adjustment", number, 0, 1000, "");
    phone.losses = 1;
    await phone.sync();
    phone.losses = losses;
    phone.tap(isHand ? "Undo Undo Undo Undo Undo" : "Undo");
    this.note(phone, "undo");
    // Nobody else acts on the slip, which would make it part of their game.
    for (phone.isCut = false; phone.kept.sent || (isUnsent(phone.kept) && !phone.kept.theirs); )
      await phone.sync();
    while (phone.kept.theirs) {
      this.choose(phone);
      while (isUnsent(phone.kept) && !phone.kept.theirs) await phone.sync();
    }
  }

  /** The player takes the result nearest the truth, and mends what another result had right. */
  choose(phone) {
    const results = choicesOf(phone.kept).map((each) => ({ ...each, facts: factsOf(each.game) }));
    const missing = ({ facts }) => [...this.truth.keys()].filter((name) => !facts.has(name)).length;
    const untrue = ({ game, facts }) =>
      game.hands.length + [...facts].filter(([name, fact]) => this.truth.get(name) !== fact).length;
    const [best] = [...results].sort((a, b) => missing(a) - missing(b) || untrue(a) - untrue(b));
    const shown = (name) => results.some(({ facts }) => facts.get(name) === this.truth.get(name));
    phone.do("choose", { choice: best.choice });
    for (let number = phone.game.hands.length; number > 0; number -= 1) {
      const names = phone.game.hands.map(nameOf);
      const name = names[number - 1];
      const isTwice = names.indexOf(name) !== names.lastIndexOf(name);
      const [won, adjust] = this.truth.get(name)?.split(" ") ?? [];
      if (isTwice || (!won && shown(name))) phone.delete(number);
      else if (won && shown(name))
        phone.row(number).tap(won).move("ruled", number, 0, { adjust: +adjust });
    }
    if (shown("stopped")) phone.move("stop", this.truth.get("stopped") === "null" ? null : "draw");
    this.note(phone, `chose ${best.choice}`);
  }

  /** Every phone gets through, until none has anything to send or to ask. */
  async settle() {
    for (let round = 0, isQuiet = false; !isQuiet; round += 1) {
      assert.ok(round < 50, "the phones never agree");
      isQuiet = true;
      for (const phone of this.phones) {
        const { losses, kept } = phone;
        Object.assign(phone, { isCut: false, losses: 0 });
        await phone.sync();
        if (phone.kept.theirs) this.choose(phone);
        isQuiet &&= !isUnsent(phone.kept) && kept.base?.id === phone.kept.base?.id;
        phone.losses = losses;
      }
    }
    for (const phone of this.phones) {
      assert.deepEqual(factsOf(phone.game), this.truth);
      assert.equal(phone.game.hands.length, this.truth.size - 1, "a hand is doubled");
    }
  }
}

/** `server` can `begin` a game, answer a `request`, `restart`, `backUp` and `restore`. */
export async function simulate(server, first, last) {
  const phones = [await RealPhone.make(0), await RealPhone.make(1), await RealPhone.make(2)];
  const tally = {};
  for (let run = first; run <= last; run += 1) {
    seed = Math.imul(run, 2654435761) >>> 0;
    log = [];
    const heard = await server.begin();
    for (const phone of phones) phone.open(server, heard);
    const evening = new Evening(phones, tally);
    try {
      await play(evening, server);
    } catch (error) {
      throw new Error(`Seed ${run}, after:\n${log.slice(-150).join("\n")}\n${error.stack}`);
    }
  }
  return tally;
}

async function play(evening, server) {
  await server.backUp();
  for (let turn = 0; turn < 90; turn += 1) {
    const phone = anyOf(evening.phones);
    const roll = Math.random();
    if (roll < 0.08) phone.isCut = !phone.isCut;
    else if (roll < 0.11) phone.reload();
    else if (roll < 0.113) await server.restart();
    else if (roll < 0.13) await server.backUp();
    else if (roll < 0.14) {
      await evening.settle();
      await server.restore();
      evening.note(phone, "restore");
      await evening.settle();
    } else if (roll < 0.6) {
      await phone.sync();
      evening.note(phone, "sync");
    } else await evening.act(phone);
  }
  await evening.settle();
}
