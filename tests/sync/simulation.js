// Three phones on a bad network keep score for one table.
//
// The truth is the list of hands that the table played, and no phone is ever asked for it. The
// players make slips and mend them. They never remove a hand that was really played, and they never
// put hands in order. So a hand that the app doubles, moves or loses fails the run.
import assert from "node:assert/strict";
import { hand, written } from "../phones.js";
import { anyOf, chance, RealPhone, reseed } from "./real-phone.js";

const TURNS = 120;

const bidsOf = (entries) => entries.map(({ bids }) => bids.join("+")).join(" ");
const shown = (entries) => `${written(entries)}${entries[0].penalty_tricks ? "!" : ""}`;

/** A hand at the table. Ana & Cy take `won` tricks, none of them by a nil. */
function handWith(bids, won, penalty_tricks = 0) {
  const [ours, theirs] = bids.split(" ");
  const [us, them] = hand(
    `${ours} ${ours.includes("nil") ? "0+" : ""}${won}, ${theirs} ${13 - won}`,
  );
  return [{ ...us, penalty_tricks }, them];
}

class Evening {
  /** The hands of each game that the table played, as `{bids, won, renege}`. */
  games = [[]];
  bagPenalty = 100;
  /** The bids of hands that were entered but never played. */
  phantoms = new Set();
  /** Each slip that was made, with the phones that have mended it. */
  slips = new Map();
  dealt = 0;
  log = [];

  constructor(phones, server, tally) {
    Object.assign(this, { phones, server, tally });
  }

  get truth() {
    return this.games.at(-1);
  }

  note(phone, what) {
    this.tally[what] = (this.tally[what] ?? 0) + 1;
    this.log.push(`${phone.number} ${what}: ${phone.game.hands.map(shown).join(" | ")}`);
  }

  /** Bids that no other hand has had. */
  newBids() {
    const digits = [...(this.dealt++).toString(4).padStart(4, "0")].map((digit) => +digit + 1);
    const [a, b, c, d] = digits;
    return chance(0.15) ? `nil+${4 * (a - 1) + b} ${c}+${d}` : `${a}+${b} ${c}+${d}`;
  }

  /** The played hand that each row stands for, or null for a phantom. It fails on a sheet that has
   * a hand twice, or out of order. */
  identify(game) {
    let next = 0;
    return game.hands.map((entries) => {
      if (this.phantoms.has(bidsOf(entries))) return null;
      const index = this.truth.findIndex(({ bids }, at) => at >= next && bids === bidsOf(entries));
      assert.ok(index >= 0, `a hand is doubled or moved: ${game.hands.map(shown).join(" | ")}`);
      next = index + 1;
      return this.truth[index];
    });
  }

  /** The rows that are not as played. Each is named by what it shows. */
  wrongRows(game) {
    return this.identify(game).flatMap((played, index) => {
      const entries = game.hands[index];
      const right = played && handWith(played.bids, played.won, played.renege);
      if (right && shown(right) === shown(entries)) return [];
      return { number: index + 1, played, slip: written(entries) };
    });
  }

  enter(phone, played, maySlip = true) {
    const isSlip = maySlip && chance(0.25);
    const entries = handWith(played.bids, isSlip ? anyOf([2, 3, 10, 11]) : played.won);
    phone.enter(written(entries));
    if (played.renege) phone.move("addRenege", phone.game.hands.length, 0, played.renege);
    if (isSlip) this.slips.set(written(entries), new Set());
  }

  /** A phone that has missed a hand cannot tell it from a later one with the same bids. */
  mayEnter(phone, played) {
    const onSheet = this.identify(phone.game);
    const isTwin = this.truth.some((each) => each !== played && each.bids === played.bids);
    const hasTheRest = this.truth.every((each) => each === played || onSheet.includes(each));
    return !onSheet.includes(played) && (hasTheRest || !isTwin);
  }

  playHand(phone) {
    const hasEveryHand = this.identify(phone.game).filter(Boolean).length === this.truth.length;
    const isTwin = hasEveryHand && this.truth.length > 0 && chance(0.2);
    const bids = isTwin ? this.truth.at(-1).bids : this.newBids();
    this.truth.push({ bids, won: anyOf([5, 6, 7, 8]), renege: 0 });
    this.enter(phone, this.truth.at(-1));
    this.note(phone, bids.includes("nil") ? "nil" : "hand");
    if (isTwin) this.note(phone, "equal bids");
  }

  enterLatestToo(phone) {
    const latest = this.truth.at(-1);
    if (!latest || !this.mayEnter(phone, latest)) return;
    this.enter(phone, latest);
    this.note(phone, "same hand");
  }

  async enterPhantom(phone) {
    const entries = handWith(this.newBids(), 6);
    this.phantoms.add(bidsOf(entries));
    this.slips.set(written(entries), new Set());
    phone.enter(written(entries));
    this.note(phone, "phantom");
    if (chance(0.3)) return;
    if (chance(0.4)) {
      await phone.syncAndLoseTheReply();
      return this.mendASlip(phone);
    }
    // It reaches every phone before its author takes it back, and then the table plays on.
    for (const each of [phone, ...this.phones]) await each.syncSurely();
    if (this.phones.some((each) => each.results.length)) return;
    this.mendASlip(phone);
    this.playHand(phone);
    this.enterLatestToo(anyOf(this.phones));
  }

  /** Takes the last hand off by Undo, if that is what Undo would take back. */
  undoLastHand(phone) {
    const { length } = phone.game.hands;
    if (phone.tap("Undo").game.hands.length !== length - 1 || !phone.game.in_play.length) {
      if (phone.screen.notice.canRedo) phone.tap("Redo");
      return false;
    }
    while (phone.game.in_play.length || phone.screen.pad.seats.some((seat) => seat.hasBid)) {
      phone.tap("Undo");
    }
    return true;
  }

  mendFromRow(phone, { number, played }) {
    if (!played) return phone.delete(number);
    phone.row(number).tap(played.bids.includes("nil") ? `0 ${played.won}` : `${played.won}`);
    phone.move("setRuling", number, 0, { penalty_tricks: played.renege });
  }

  /** A slip is mended once, or once on each phone, so a slip that comes back stays to be found. */
  mendASlip(phone) {
    const rows = this.wrongRows(phone.game);
    const row = rows.findLast(({ slip }) => this.slips.get(slip)?.has(phone) === false);
    if (!row) return;
    for (const mender of chance(0.5) ? [phone] : this.phones) this.slips.get(row.slip).add(mender);
    const isLatest = row.number === phone.game.hands.length;
    const mayRetype = isLatest && (!row.played || row.played === this.truth.at(-1));
    const way = mayRetype ? anyOf(["undo", "deletion", "correction"]) : "correction";
    if (way === "correction") this.mendFromRow(phone, row);
    else if (way === "deletion" || !this.undoLastHand(phone)) phone.delete(row.number);
    if (way !== "correction" && row.played) this.enter(phone, row.played, false);
    this.note(phone, way);
  }

  callRenege(phone) {
    const number = 1 + Math.floor(Math.random() * phone.game.hands.length);
    const played = this.identify(phone.game)[number - 1];
    if (!played || played.renege) return;
    played.renege = 3;
    phone.move("addRenege", number, 0, 3);
    this.note(phone, "renege");
  }

  changeRules(phone) {
    this.bagPenalty += 1;
    phone.setRules({ bag_penalty: this.bagPenalty });
    this.note(phone, "rules");
  }

  /** The player takes a choice that keeps the most hands, and mends what the choice left wrong. */
  choose(phone) {
    const handsIn = ({ game }) => this.identify(game).filter(Boolean).length;
    const most = Math.max(...phone.results.map(handsIn));
    const { choice } = anyOf(phone.results.filter((each) => handsIn(each) === most));
    phone.do("choose", { choice });
    this.note(phone, `chose ${choice}`);
    for (const row of this.wrongRows(phone.game).reverse()) this.mendFromRow(phone, row);
    phone.setRules({ bag_penalty: this.bagPenalty });
  }

  async act(phone) {
    if (phone.results.length) return this.choose(phone);
    const roll = Math.random();
    if (roll < 0.25) this.playHand(phone);
    else if (roll < 0.5) this.enterLatestToo(phone);
    else if (roll < 0.58) await this.enterPhantom(phone);
    else if (roll < 0.9) this.mendASlip(phone);
    else if (roll < 0.96) this.callRenege(phone);
    else this.changeRules(phone);
  }

  /** Every phone gets through, until none has anything to send or to ask. */
  async syncAll() {
    for (let round = 0, quietRounds = 0; quietRounds < 2; round += 1) {
      assert.ok(round < 50, "the phones never agree");
      quietRounds += 1;
      for (const phone of this.phones) {
        if (phone.hasUnsent) quietRounds = 0;
        await phone.syncSurely();
        if (phone.results.length) this.choose(phone);
        if (phone.hasUnsent) quietRounds = 0;
      }
    }
  }

  /** Once the slips that nobody has mended yet are mended, every phone must show the truth. */
  async check() {
    const [first] = this.phones;
    await this.syncAll();
    for (const row of this.wrongRows(first.game).reverse()) {
      if (this.slips.get(row.slip)?.size === 0) this.mendFromRow(first, row);
    }
    await this.syncAll();
    const played = this.truth.map(({ bids, won, renege }) => shown(handWith(bids, won, renege)));
    for (const { game } of this.phones) {
      assert.deepEqual(game.hands.map(shown), played);
      assert.equal(game.rules.bag_penalty, this.bagPenalty);
      assert.equal(game.id, first.game.id, "one game has become two");
    }
  }

  /** Every phone taps Rematch and enters hand 1 before any of them has told the server. */
  async rematch() {
    await this.check();
    this.phones[0].move("stopGame", "draw");
    await this.syncAll();
    this.games.push([{ bids: this.newBids(), won: 6, renege: 0 }]);
    this.hasBackup = false;
    for (const phone of this.phones) {
      this.enter(phone.rematch(), this.truth[0]);
      this.note(phone, "rematch");
    }
  }

  async backUp() {
    await this.phones[0].syncSurely();
    await this.server.backUp();
    this.hasBackup = true;
  }

  async restore() {
    await this.check();
    await this.server.restore();
    this.note(this.phones[0], "restore");
    await this.check();
  }

  async play() {
    for (let turn = 0; turn < TURNS; turn += 1) {
      const phone = anyOf(this.phones);
      const roll = Math.random();
      if (roll < 0.06) phone.isCut = !phone.isCut;
      else if (roll < 0.09) phone.reload();
      else if (roll < 0.093) await this.server.restart();
      else if (roll < 0.11) await this.backUp();
      else if (roll < 0.12 && this.hasBackup) await this.restore();
      else if (roll < 0.135) await this.rematch();
      else if (roll < 0.16) await this.check();
      else if (roll < 0.58) this.note(await phone.sync(), "sync");
      else await this.act(phone);
      for (const { game } of [phone, ...phone.results]) this.identify(game);
    }
    await this.check();
  }
}

/** Plays an evening for each seed, and counts what happened in them. `server` can `begin` a game,
 * answer a `request`, `restart`, `backUp` and `restore`. */
export async function simulate(server, firstSeed, lastSeed) {
  const phones = [await RealPhone.make(0), await RealPhone.make(1), await RealPhone.make(2)];
  const tally = {};
  for (let seed = firstSeed; seed <= lastSeed; seed += 1) {
    reseed(seed);
    const snapshot = await server.begin();
    for (const phone of phones) phone.open(server, snapshot);
    const evening = new Evening(phones, server, tally);
    try {
      await evening.play();
    } catch (error) {
      throw new Error(`Seed ${seed}, after:\n${evening.log.slice(-40).join("\n")}\n${error.stack}`);
    }
  }
  return tally;
}
