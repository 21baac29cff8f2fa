// Phones with no browser: the table's own state and screen, round a server that only stores.
// A phone hears nothing until it is told to `sync`. test_in_node.py passes Python's presets in.
import assert from "node:assert/strict";
import { whole } from "../../static/js/game/deals.js";
import { asking } from "../../static/js/game/hearing.js";
import { hasChanges, newKept } from "../../static/js/game/kept.js";
import * as moves from "../../static/js/game/moves.js";
import { reduce } from "../../static/js/game/reducer.js";
import { BLANK_ENTRY, seatNames } from "../../static/js/scoring/game.js";
import { score, totalsOf } from "../../static/js/scoring/scorecard.js";
import { screenOf } from "../../static/js/table/state/screen.js";

const PRESETS = JSON.parse(process.env.PRESETS ?? "{}");
export const EIGHT = Date.parse("2026-12-18T20:00:00Z");

const value = (text) => (Number.isNaN(+text) ? text : +text);

/** As the sheet reads: "4+3 9, nil+5 0+6". A dash is no bids, or no tricks. */
export const hand = (text) =>
  text.split(",").map((side) => {
    const [, ...parts] = side.trim().match(/(.*) (.*)/);
    const [bids, tricks] = parts.map((part) => (part === "-" ? [] : part.split("+").map(value)));
    return { ...BLANK_ENTRY, bids, tricks };
  });

export const written = (entries) =>
  entries.map((e) => `${e.bids.join("+") || "-"} ${e.tricks.join("+") || "-"}`).join(", ");

/** Any other key is a rule. `holds` has anything else that the game holds. */
export function gameOf({ preset = "classic", hands = [], players, sides = 2, ...more } = {}) {
  const { start = [], bags = [], holds, ...rules } = more;
  const names = players ?? ["Ana", "Ben", "Cy", "Di"];
  const seated = Array.from({ length: sides }, (_, side) => ({
    players: names.filter((_, seat) => seat % sides === side),
    start_score: start[side] ?? 0,
    start_bags: bags[side] ?? 0,
  }));
  const file = { rules: { ...PRESETS[preset], ...rules }, sides: seated, hands: hands.map(hand) };
  return whole({ ...file, ...holds });
}

export class Table {
  time = EIGHT;
  ids = 1000;
  night = { games: [], ends: "2026-12-19T08:00:00Z", previous: null };

  constructor(game) {
    this.revisions = [{ id: "first", game: gameOf(game) }];
  }

  get game() {
    return this.revisions.at(-1).game;
  }

  get sheet() {
    return this.game.hands.map(written);
  }

  get totals() {
    return totalsOf(score(this.game));
  }

  get heard() {
    const { id, game } = this.revisions.at(-1);
    return { uid: "g", key: "key", tag: id, revision: id, game, title: "Ours", night: this.night };
  }

  answer(revision, sent) {
    const hasHad = (id) => this.revisions.some((each) => each.id === id);
    if (sent && !hasHad(sent.id) && revision === this.heard.revision) this.revisions.push(sent);
    const landed = !!sent && hasHad(sent.id);
    return structuredClone({ heard: this.heard, landed, knows: landed || hasHad(revision) });
  }

  /** A change by a form, on the game as it stands. */
  amend(keys) {
    this.revisions.push({ id: `form${++this.ids}`, game: { ...this.game, ...keys } });
  }

  /** Gives what restores it. */
  backUp() {
    const copy = [...this.revisions];
    return () => {
      this.revisions = [...copy];
    };
  }

  phone() {
    const phone = new Phone(this);
    phone.kept = newKept(this.heard, this.time);
    return phone.sync();
  }
}

export class Phone {
  constructor(table) {
    this.table = table;
  }

  /** The state goes through JSON, as it does in a phone's storage. */
  do(type, details) {
    this.table.time += 1;
    const event = { type, at: this.table.time, fresh: ++this.table.ids, ...details };
    this.kept = JSON.parse(JSON.stringify(reduce(this.kept, event)));
    return this;
  }

  get game() {
    return this.kept.mine;
  }

  get sheet() {
    return this.game.hands.map(written);
  }

  get screen() {
    return this.screenWith({});
  }

  screenWith(troubles, ...others) {
    const games = new Map([this.kept, ...others].map((each) => [each.name, each]));
    return screenOf(this.kept, {
      games,
      troubles,
      canScore: true,
      now: this.table.time,
      isStored: true,
    });
  }

  /** A request that the server acts on. It gives what delivers the reply. */
  ask() {
    if (hasChanges(this.kept) && !this.kept.theirs)
      this.do("send", { id: `save${++this.table.ids}` });
    const asked = asking(this.kept);
    const answer = this.table.answer(asked.revision, this.kept.sent);
    return () => this.do("answered", { ...answer, asked });
  }

  sync() {
    do this.ask()();
    while (hasChanges(this.kept) && !this.kept.theirs);
    return this;
  }

  /** Keys such as "4 2 nil 3 9", Undo, Redo, or the name of a nil's bidder. */
  tap(keys) {
    for (const key of keys.split(" ")) {
      const { pad, undoes, notice } = this.screen;
      const who = pad?.who.find(({ name }) => name === key);
      if (/Undo|Redo/.test(key)) {
        assert.ok(key === "Undo" ? undoes : notice.canRedo && notice.text, `no ${key}`);
        this.do(key.toLowerCase());
      } else {
        assert.ok(who || (key === "blind" ? pad.mayGoBlind : pad.keys[key].isOffered), `no ${key}`);
        this.do("key", { key: who ? who.seat : value(key) });
      }
    }
    return this;
  }

  /** Enters hands by name, whoever the pad asks first. */
  enter(...hands) {
    for (const [us, them] of hands.map(hand)) {
      const bids = [us.bids[0], them.bids[0], us.bids[1], them.bids[1]];
      while (this.screen.pad.kind === "bid") {
        this.tap(`${bids[this.screen.pad.seats.find((each) => each.isAsked).seat]}`);
      }
      if (us.tricks.length) this.tap(`${us.tricks[0]}`);
    }
    return this;
  }

  seat(name) {
    return this.do("seat", { seat: this.screen.pad.seats.find((s) => s.name === name).seat });
  }

  row(number) {
    return this.do("correct", { deal: this.game.deals[number - 1] });
  }

  /** By the name of its function in game/moves.js. */
  move(name, ...entered) {
    return this.do("move", { move: (game) => ({ ...moves })[name](game, ...entered) });
  }

  delete(number) {
    return this.move("withoutHand", number);
  }

  choose(label) {
    const { choices } = this.screen.question;
    return this.do("choose", { choice: choices.find((c) => c.label === label).choice });
  }

  /** Each button of the question, with the totals that it says. */
  get choices() {
    return this.screen.question?.choices.map(({ label, leadsTo }) => `${label}: ${leadsTo}`);
  }

  get offered() {
    const keys = Object.entries(this.screen.pad.keys).filter(([, key]) => key.isOffered);
    return keys.map(([key]) => key).join(" ");
  }

  get dealer() {
    return seatNames(this.game)[moves.dealerAfter(this.game, 0)];
  }

  shows(...totals) {
    assert.deepEqual(totalsOf(score(this.game)), totals);
    return this;
  }

  asks(text) {
    const { pad, question } = this.screen;
    assert.equal(question?.title ?? pad?.question, text);
    return this;
  }

  says(text) {
    const { notice, trouble, question, pad, clock } = this.screen;
    const all = JSON.stringify([notice.text, trouble, question, pad, clock]);
    assert.ok(all.includes(text), `${all} does not say ${text}`);
    return this;
  }

  tells(text) {
    assert.equal(this.screen.notice.text, text);
    return this;
  }
}

export const phoneAt = (game) => new Table(game).phone();

export function twoPhones(game) {
  const table = new Table(game);
  return [table.phone(), table.phone(), table];
}
