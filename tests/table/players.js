// A real table with a true list of hands, and people who keep its score on phones. They know the
// truth, enter bids by name, and see only the screen.
import assert from "node:assert/strict";
import { dealerSeat } from "../../static/js/scoring/game.js";
import { score } from "../../static/js/scoring/scorecard.js";
import { leadsTo } from "../../static/js/words/disputes.js";
import { hand, written } from "./phones.js";

const NAMES = ["Ana", "Ben", "Cy", "Di"];
const isPlayed = (face) => face?.hand?.[0].tricks.length > 0;

export class Chance {
  constructor(seed) {
    this.seed = seed * 7919;
  }

  roll() {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return this.seed / 2 ** 32;
  }

  is = (share) => this.roll() < share;
  upTo = (most) => 1 + Math.floor(this.roll() * most);
  pick = (items) => items[this.upTo(items.length) - 1];
}

/** What was really played. No two hands have the same bids, and no slip makes another hand. */
export class Truth {
  hands = [];
  dealer = 3;
  used = new Set();

  constructor(chance) {
    this.chance = chance;
  }

  anyBids() {
    const bids = [0, 1].map(() => `${this.chance.upTo(6)}+${this.chance.upTo(6)}`);
    return this.used.has(`${bids}`) ? this.anyBids() : this.used.add(`${bids}`) && bids;
  }

  play() {
    const [[us, them], won] = [this.anyBids(), 4 + this.chance.upTo(4)];
    this.hands.push(`${us} ${won}, ${them} ${13 - won}`);
    this.passDeal();
    return this.hands.at(-1);
  }

  passDeal() {
    this.dealer = (this.dealer + 1) % 4;
  }

  slip(text) {
    const [us, won, them] = text.split(/,? /);
    const [a, b, took] = this.chance.is(0.5) ? [us, them, +won + 1] : [...this.anyBids(), +won];
    return `${a} ${took}, ${b} ${13 - took}`;
  }
}

export class Player {
  /** `tally` counts what was done, so that a test can tell that it all happened. */
  constructor(phone, truth, tally) {
    Object.assign(this, { phone, truth, tally });
    this.look(true);
    phone.onChange = (isTap) => this.look(isTap);
  }

  count(what) {
    this.tally[what] = (this.tally[what] ?? 0) + 1;
  }

  get sheet() {
    return this.phone.game.hands.map(written);
  }

  /** No hand that the phone has shown changes or goes without a tap there, or a notice. */
  look(isTap) {
    const { uid, heard, gone, unread = [] } = this.phone.kept;
    if (!heard || gone) return;
    const { notice, dispute } = this.phone.screen;
    const faces = (dispute?.shown ?? []).map((row) => row.mine).filter(isPlayed);
    const [rows, before] = [this.phone.game.hands.map((each) => JSON.stringify(each)), this.saw];
    const all = [...this.sheet, ...faces.map((face) => written(face.hand))];
    this.saw = { uid, rows, all, news: unread.length, isDisputed: !!dispute };
    if (isTap || before?.uid !== uid || dispute) return;
    const isKept = before.rows.every((row, i) => row === rows[i] || before.isDisputed);
    if (isKept && before.all.every((each) => all.includes(each))) return;
    const isTold = unread.length > before.news && notice.text.includes(unread.at(-1));
    assert.ok(isTold, `${before.all.join(" | ")} became ${all.join(" | ")} unseen`);
    this.count("told");
  }

  /** Answers the pad for this hand, and first mends any bid that it shows wrongly. */
  enter(text, { bidsOnly = false } = {}) {
    const [us, them] = hand(text);
    const bidOf = (name) =>
      `${[us, them][NAMES.indexOf(name) % 2].bids[+(NAMES.indexOf(name) > 1)]}`;
    for (const name of NAMES) {
      const seat = this.phone.screen.pad?.seats.find((each) => each.name === name);
      if (seat?.hasBid && seat.text !== bidOf(name)) this.phone.seat(name).tap(bidOf(name));
    }
    while (this.phone.screen.pad?.kind === "bid") {
      this.phone.tap(bidOf(this.phone.screen.pad.question.split(" ")[0]));
    }
    if (!bidsOnly && this.phone.screen.pad?.kind === "won") this.phone.tap(`${us.tricks[0]}`);
  }

  /** Taps the choice that puts more true hands in their true places. */
  chooseRight() {
    const { shown, choices } = this.phone.screen.dispute;
    const isTrue = (face) =>
      face?.hand &&
      this.truth.hands[face.number - 1]?.startsWith(written(face.hand).split(" -")[0]);
    const [theirs, mine] = ["theirs", "mine"].map(
      (whose) => shown.filter((row) => row.isAsked && isTrue(row[whose])).length,
    );
    this.choose(choices[+(mine > theirs)]);
  }

  /** A slip is dropped with Undo as often as with a button. */
  settle(chance) {
    const last = this.phone.screen.dispute.shown.findLast((row) => row.mine)?.mine;
    const isSlip = isPlayed(last) && !this.truth.hands.includes(written(last.hand));
    if (!isSlip || chance.is(0.5)) return this.chooseRight();
    const sheet = this.sheet;
    this.phone.tap("Undo");
    assert.deepEqual(this.sheet.slice(0, sheet.length), sheet, "Undo took a hand of theirs");
    this.count("Undo in a dispute");
  }

  /** Each choice gives the sheet that it showed, and the totals on its button. */
  choose({ label, choice, leadsTo: says }) {
    const { shown } = this.phone.screen.dispute;
    const [before, { stopped }] = [this.sheet, this.phone.game];
    const isComparison = /has hand \d+ differently/.test(this.phone.screen.dispute.title);
    const asked = shown.filter((row) => row.isAsked);
    const isCorrection = shown.length === 1 && !this.phone.screen.dispute.choices[2];
    this.phone.choose(label);
    this.count(label.replace(/ \d+/, ""));
    if (!this.phone.screen.dispute) assert.equal(leadsTo(score(this.phone.game)), says);
    const times = (list, text) => list.filter((each) => each === text).length;
    const onlyMine = shown.flatMap((row) => {
      const [theirs, mine] = [row.theirs, row.mine].map((face) => written(face?.hand ?? []));
      return mine === theirs ? [] : mine;
    });
    for (const text of before) {
      const most = times([...before, ...onlyMine], text);
      assert.ok(times(this.sheet, text) <= most, `${label} doubled ${text} unseen`);
    }
    if (!isComparison || isCorrection || stopped) return;

    const whose = choice === "both" ? ["theirs", "mine"] : [choice];
    const end = shown.findLastIndex((row) => isPlayed(row.theirs));
    const faces = [
      ...whose.flatMap((each) => asked.map((row) => row[each])),
      ...shown.map((row, i) => !row.isAsked && (i > end ? row.mine : row.theirs)),
    ];
    const kept = before.slice(0, (asked[0].theirs ?? asked[0].mine).number - 1);
    const wanted = [...kept, ...faces.filter(isPlayed).map((face) => written(face.hand))];
    assert.deepEqual(this.sheet, wanted, `${label} gave another sheet than it showed`);
  }
}

/**
 * One phone's sheet is right. Another only misses and mistypes hands, and a third only watches.
 * Choosing the right one at each question must end in the truth, dealer included.
 */
export async function oneIsRight(phones, chance, tally) {
  const truth = new Truth(chance);
  const players = phones.map((phone) => new Player(phone, truth, tally));
  const [right, sloppy] = players;
  const settle = (player) => {
    while (player.phone.screen.part === "dispute") player.settle(chance);
  };
  async function time() {
    for (const player of [...players, ...players].filter(() => chance.is(0.35))) {
      if (chance.is(0.3)) player.phone.isCut = !player.phone.isCut;
      if (chance.is(0.1)) await player.phone.reload?.();
      if (!player.phone.isCut) await player.phone.sync();
      if (chance.is(0.7)) settle(player);
    }
  }

  for (let round = 0; round < 3; round += 1) {
    for (let left = chance.upTo(4); left > 0; left -= 1) {
      const text = truth.play();
      settle(right);
      right.enter(text);
      await time();
      const shows = sloppy.sheet.includes(text) || sloppy.phone.screen.part !== "pad";
      if (shows || chance.is(0.3)) continue;
      sloppy.enter(chance.is(0.3) ? truth.slip(text) : text);
      await time();
    }
    for (let turn = 0; turn < 3 || phones.some(({ kept }) => kept.outbox.length); turn += 1) {
      assert.ok(turn < 40, "an outbox never empties");
      for (const player of players) {
        player.phone.isCut = false;
        await player.phone.sync();
        settle(player);
      }
    }
    for (const { phone, sheet } of players) {
      assert.deepEqual([sheet, dealerSeat(phone.game)], [truth.hands, truth.dealer]);
    }
  }
}
