// Phones with no browser: the table's own state and screen, round a server that is only a ledger.
// A phone hears nothing until it is told to `sync`. test_in_node.py passes Python's presets in.
import assert from "node:assert/strict";
import { dealFacts, gameOf, patched, timeAt } from "../../static/js/scoring/facts.js";
import * as incidents from "../../static/js/scoring/incidents.js";
import { apply } from "../../static/js/scoring/ledger.js";
import { now, score } from "../../static/js/scoring/scorecard.js";
import { headOf, toSend, viewOf } from "../../static/js/table/state/outbox.js";
import { reduce } from "../../static/js/table/state/reducer.js";
import { screenOf } from "../../static/js/table/state/screen.js";

const PRESETS = JSON.parse(process.env.PRESETS ?? "{}");
export const EIGHT = Date.parse("2026-12-18T20:00:00Z");
const totalsOf = (card) => now(card).map((standing) => standing.total);
const value = (text) => (Number.isNaN(+text) ? text : +text);

/** As the sheet reads: "4+3 9, nil+5 0+6". A dash is no bids, or no tricks. */
export const hand = (text) =>
  text.split(",").map((side) => {
    const [, ...parts] = side.trim().match(/(.*) (.*)/);
    const [bids, tricks] = parts.map((part) => (part === "-" ? [] : part.split("+").map(value)));
    return { bids, tricks, penalty_tricks: 0, adjust: 0, note: "" };
  });

export const written = (entries) =>
  entries.map((e) => `${e.bids.join("+") || "-"} ${e.tricks.join("+") || "-"}`).join(", ");

export class Table {
  time = EIGHT;
  ids = 0;

  /** Any other key is a rule. `facts` has anything else that the game holds. */
  constructor({ preset = "classic", hands = [], players, sides = 2, ...more } = {}) {
    const { start = [], bags = [], facts, ...rules } = more;
    const names = players ?? ["Ana", "Ben", "Cy", "Di"];
    const seated = Array.from({ length: sides }, (_, side) => ({
      players: names.filter((_, seat) => seat % sides === side),
      ...{ name: "", start_score: start[side] ?? 0, start_bags: bags[side] ?? 0, start_sets: 0 },
    }));
    const game = { rules: { ...PRESETS[preset], ...rules }, sides: seated, deal: hands.length + 1 };
    Object.assign(game, ...hands.map((text, i) => dealFacts(i + 1, hand(text))));
    this.ledger = { facts: patched(game, facts), steps: [], version: 0 };
  }

  get game() {
    return gameOf(this.ledger.facts);
  }

  get sheet() {
    return this.game.hands.map(written);
  }

  get totals() {
    return totalsOf(score(this.game));
  }

  get snapshot() {
    const night = { games: [], wins: [], names: [], ends: "", previous: null, latest: null };
    return { uid: "g", tag: `${this.ledger.version}`, ledger: this.ledger, night };
  }

  take(commands) {
    let isHeld = false;
    return commands.map((command) => {
      if (isHeld) return { id: command.id, status: "held" };
      const { status, ledger, cause } = apply(this.ledger, JSON.parse(JSON.stringify(command)));
      [this.ledger, isHeld] = [ledger, !!cause];
      return { id: command.id, status, cause };
    });
  }

  /** A change by a plain form, on the game as it stands. */
  amend(now) {
    const was = Object.fromEntries(Object.keys(now).map((name) => [name, this.ledger.facts[name]]));
    const stamp = { id: `form${++this.ids}`, by: "form", seen: this.ledger.version };
    this.take([{ type: "amend", was, now, ...stamp }]);
  }

  phone() {
    return new Phone(this);
  }
}

export class Phone {
  uid = "g";
  #state;
  #shown = [];

  /** With no table, a subclass brings the state and the server. */
  constructor(table) {
    if (!table) return;
    this.table = table;
    this.#state = { phone: `phone${++table.ids}`, games: {} };
    this.do("opened", { key: "key", holder: true, heard: table.snapshot });
  }

  get state() {
    return this.#state;
  }

  do(type, details) {
    const event = { type, uid: this.uid, id: `${++this.table.ids}`, at: timeAt(this.table.time) };
    this.#state = reduce(this.state, { ...event, ...details });
    this.onChange?.(type !== "answered");
    return this;
  }

  /** The state goes through JSON, as it does in a phone's storage. */
  reload() {
    this.#state = JSON.parse(JSON.stringify(this.state));
  }

  get kept() {
    return this.state.games[this.uid];
  }

  get game() {
    return viewOf(this.kept).game;
  }

  get screen() {
    const [from, shown] = [[this.state, this.uid, this.table.time], this.#shown];
    if (from.some((each, i) => each !== shown[i])) this.#shown = [...from, this.screenOn(this.uid)];
    return this.#shown[3];
  }

  screenOn(uid, troubles = {}) {
    return screenOf(this.state, {
      uid,
      troubles,
      canScore: true,
      now: this.table.time,
      isStored: true,
    });
  }

  sync() {
    do {
      const [head, answers] = [headOf(this.kept.heard), this.table.take(toSend(this.kept))];
      this.do("answered", { head, answers, game: this.table.snapshot });
    } while (toSend(this.kept).length);
    return this;
  }

  /** Keys such as "4 2 nil 3 9", Undo, Redo, or the name of a nil's bidder. */
  tap(keys) {
    for (const key of keys.split(" ")) {
      const { pad } = this.screen;
      const who = pad?.who.find(({ name }) => name === key);
      if (/Undo|Redo/.test(key)) {
        assert.ok(key === "Undo" ? this.screen.undoes : this.screen.notice.canRedo, `no ${key}`);
        this.do(key.toLowerCase());
      } else {
        assert.ok(who || (key === "blind" ? pad.mayGoBlind : pad.keys[key].isOffered), `no ${key}`);
        this.do("key", { key: who ? who.seat : value(key) });
      }
    }
    return this;
  }

  seat(name) {
    return this.do("seat", { seat: this.screen.pad.seats.find((s) => s.name === name).seat });
  }

  row(number) {
    return this.do("correct", { deal: this.game.deals[number - 1] });
  }

  delete(number) {
    const [deal, was] = [this.game.deals[number - 1], this.game.hands[number - 1]];
    return this.do("commands", { commands: [{ type: "edit", deal, was, now: [] }] });
  }

  /** A form over the table, by the name of its function in scoring/incidents.js. */
  form(name, ...entered) {
    return this.do("commands", { commands: [{ ...incidents }[name](this.game, ...entered)] });
  }

  choose(label) {
    const { choices, shown } = this.screen.dispute;
    return this.do("choose", { choice: choices.find((c) => c.label === label).choice, shown });
  }

  /** Each button of the dispute, with the totals that it says. */
  get choices() {
    return this.screen.dispute.choices.map(({ label, leadsTo }) => `${label}: ${leadsTo}`);
  }

  get offered() {
    const keys = Object.entries(this.screen.pad.keys).filter(([, key]) => key.isOffered);
    return keys.map(([key]) => key).join(" ");
  }

  shows(...totals) {
    assert.deepEqual(totalsOf(viewOf(this.kept).card), totals);
    return this;
  }

  asks(question) {
    const { part, pad, dispute } = this.screen;
    assert.equal(part === "dispute" ? dispute.title : pad?.question, question);
    return this;
  }

  says(text) {
    const { notice, trouble, dispute, pad, clock } = this.screen;
    const all = JSON.stringify([notice.text, trouble, dispute?.title, dispute?.places, pad, clock]);
    assert.ok(all.includes(text), `${all} does not say ${text}`);
    return this;
  }
}

export const phoneAt = (game) => new Table(game).phone();

export function twoPhones(game) {
  const table = new Table(game);
  return [table.phone(), table.phone(), table];
}
