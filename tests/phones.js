// Phones with no browser: the table's own state and screen, round a server that only stores.
// A phone hears nothing until it is told to `sync`. test_in_node.py passes Python's presets in.
import assert from "node:assert/strict";
import { hasChanges, hasUnsent } from "../static/js/game/copy.js";
import { fromFile } from "../static/js/game/file.js";
import * as moves from "../static/js/game/moves.js";
import { reduce } from "../static/js/game/reducer.js";
import { conflictResults, copyOfSnapshot, requestOf } from "../static/js/game/replies.js";
import { BLANK_ENTRY, seatNames } from "../static/js/scoring/game.js";
import { score, totalsOf } from "../static/js/scoring/scorecard.js";
import { screenOf } from "../static/js/table/state/screen.js";

const PRESETS = JSON.parse(process.env.PRESETS ?? "{}");
const OPTION_WORDS = JSON.parse(process.env.OPTION_WORDS ?? "{}");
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
  return fromFile({ ...file, ...holds });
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

  get snapshot() {
    const { id, game, at = EIGHT } = this.revisions.at(-1);
    const about = { title: "Ours", night: this.night, changed: new Date(at).toISOString() };
    return { uid: "g", key: "key", tag: id, revision: id, game, ...about };
  }

  answer(revision, sent) {
    const hasHad = (id) => this.revisions.some((each) => each.id === id);
    if (sent && !hasHad(sent.id) && revision === this.snapshot.revision) {
      this.revisions.push({ ...sent, at: this.time });
    }
    const landed = !!sent && hasHad(sent.id);
    return structuredClone({ snapshot: this.snapshot, landed, knows: landed || hasHad(revision) });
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
    phone.copy = copyOfSnapshot(this.snapshot, this.time);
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
    const event = { type, at: this.table.time, freshId: 2 * ++this.table.ids, ...details };
    this.copy = JSON.parse(JSON.stringify(reduce(this.copy, event)));
    return this;
  }

  get game() {
    return this.copy.mine;
  }

  get sheet() {
    return this.game.hands.map(written);
  }

  get screen() {
    return this.screenWith({});
  }

  screenWith(troubles, ...others) {
    const copies = new Map([this.copy, ...others].map((each) => [each.localId, each]));
    return screenOf(this.copy, {
      copies,
      optionWords: OPTION_WORDS,
      troubles,
      canScore: true,
      now: this.table.time,
      isStored: true,
    });
  }

  get hasSave() {
    return hasChanges(this.copy) && this.copy.sync.state !== "conflict";
  }

  /** A request that the server acts on. It gives what delivers the reply. */
  ask() {
    if (this.hasSave) this.do("saveSent", { id: `save${++this.table.ids}` });
    const request = requestOf(this.copy);
    const answer = this.table.answer(request.revision, this.copy.sync.sent);
    return () => this.do("serverReplied", { ...answer, request });
  }

  sync() {
    do this.ask()();
    while (this.hasSave);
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
      if (us.tricks.length) this.tap(us.tricks.join(" "));
    }
    return this;
  }

  seat(name) {
    return this.do("seat", { seat: this.screen.pad.seats.find((s) => s.name === name).seat });
  }

  row(number) {
    return this.do("correct", { handId: this.game.deals[number - 1] });
  }

  /** By the name of its function in game/moves.js. */
  move(name, ...entered) {
    return this.do("move", { move: (game) => ({ ...moves })[name](game, ...entered) });
  }

  delete(number) {
    return this.move("deleteHand", number);
  }

  choose(label) {
    const { choices } = this.screen.conflict;
    return this.do("choose", { choice: choices.find((c) => c.label === label).choice });
  }

  /** Each button of the conflict, with the totals that it says. */
  get choices() {
    return this.screen.conflict?.choices.map(({ label, totals }) => `${label}: ${totals}`);
  }

  /** What each button of the conflict says that it drops. */
  get drops() {
    return this.screen.conflict.choices.map(({ drops }) => drops);
  }

  get results() {
    return conflictResults(this.copy);
  }

  get hasUnsent() {
    return hasUnsent(this.copy);
  }

  setRules(options) {
    return this.do("move", { move: (game) => ({ ...game, rules: { ...game.rules, ...options } }) });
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
    const { pad, conflict } = this.screen;
    assert.equal(conflict?.title ?? pad?.question, text);
    return this;
  }

  says(text) {
    const { notice, connection, deadLink, conflict, pad, clock } = this.screen;
    const all = JSON.stringify([notice.text, connection, deadLink, conflict, pad, clock]);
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
