import assert from "node:assert/strict";
import test from "node:test";
import { isoSeconds } from "../../static/js/game/file.js";
import { EIGHT, phoneAt, Table, twoPhones } from "../phones.js";

const wordsOn = (phone) =>
  Object.entries(phone.screen.pad.keys).flatMap(([key, { word }]) =>
    word ? `${key} ${word}` : [],
  );

test("keys that the rules forbid are disabled", () => {
  const phone = phoneAt({ min_team_bid: 4, max_team_bid: 10 }).tap("2 5");
  assert.equal(phone.offered, "2 3 4 5 6 7 8");
  assert.equal(phone.tap("2").offered, "1 2 3 4 5 nil");
});

test("a failed nil is counted into the side", () => {
  const phone = phoneAt().tap("nil 4 4 4 1").says("bid 4, with the nil’s 1");
  assert.equal(phone.screen.pad.keys[0].isOffered, false);
  phone.tap("4").shows(-139, 81);
});

test("Nil takes the place of a 0 that would be no bid of its own", () => {
  const looks = ({ screen: { pad } }) => [0 in pad.keys, pad.keys.nil.look];
  assert.deepEqual(looks(phoneAt()), [false, "wide"]);
  assert.deepEqual(looks(phoneAt({ zero_bid: true })), [true, ""]);
  assert.deepEqual(looks(phoneAt().tap("4 2 3 3")), [true, "gap"]);
});

test("the needs and the spare tricks follow the bids and the clock", () => {
  const holds = { ends_at: isoSeconds(EIGHT + 600_000) };
  const phone = phoneAt({ start: [441, 474], minutes: 10, holds });
  const said = ({ screen }) => screen.tally.sides.map(({ need }) => need);
  assert.deepEqual(said(phone.tap("3 2 3")), ["Bid 6 to reach 500", "Bid 3 to reach 500"]);
  assert.deepEqual(said(phone.tap("3").says("11 bid, 2 spare")), ["59 to go", "26 to go"]);
  phone.table.time += 601_000;
  assert.deepEqual(said(phone), ["33 behind", "33 ahead"]);
});

test("both partners nil settles the other side", () => {
  phoneAt().tap("nil 6 nil 6 0 1").shows(1, 120);
});

test("a blind bid stands for both partners", () => {
  const phone = phoneAt({ blind_min_bid: 6 }).tap("blind");
  assert.equal(phone.offered, "6 7 8 9 10 11 12 13");
  phone.tap("7 3").asks("Di bids").tap("3 7").shows(140, 60);
});

test("the hint watches the table's total", () => {
  phoneAt().tap("7 7").says("14 bid: someone will be set").tap("Undo 1 2").says("10 of 13");
});

test("one bid for a side replaces a partner's bid", () => {
  const phone = phoneAt({ hands: ["7 7, 6 6"] }).tap("2 3");
  phone.do("oneBid", { side: 0 }).asks("Ana & Cy bid").tap("7 4 7").shows(140, 120);
});

test("one bid for a side is changed as one, once the bids are complete", () => {
  const phone = phoneAt().do("oneBid", { side: 1 }).tap("4 6 3").asks("Tricks for Ana & Cy");
  phone
    .do("seat", { seat: phone.screen.pad.seatToRebid })
    .asks("Ben & Di bid")
    .tap("5 7")
    .shows(70, 51);
});

test("Undo takes back taps, then saves, and offers Redo", () => {
  const phone = phoneAt().tap("4 2 Undo").says("Took back the bid for Ben.");
  phone.tap("Redo 3 3 9").shows(72, -50);
  phone.tap("Undo").says("Took back hand 1’s tricks.").asks("Tricks for Ana & Cy");
  phone.tap("Undo").asks("Di bids").tap("Redo").asks("Tricks for Ana & Cy");
  phone.tap("Undo Undo").asks("Cy bids").tap("5 2 9").shows(90, 40);
});

test("undoing team bids with a nil reopens the last one", () => {
  const phone = phoneAt({ preset: "books", hands: ["- 7, - 6"] }).tap("6 nil Cy 5 Undo");
  phone.asks("Ana bids").tap("7 0 7").shows(240, 120);
});

test("a key has a word only where something happens", () => {
  const phone = phoneAt({ start: [459, 0], bags: [8, 0] }).tap("1 3 3 3");
  assert.deepEqual(wordsOn(phone), ["4 bid", "5 wins", "6 −100"]);
  assert.equal(phone.screen.pad.keys.nil.look, "gap");
});

test("Suicide skips the bid that must be nil", () => {
  const phone = phoneAt({ preset: "suicide" }).tap("5 nil").asks("Di bids");
  assert.equal(phone.offered, "4 5 6 7 8 9 10 11 12 13");
  phone.tap("6 0 0 6").shows(151, 161);
});

test("a nil that moves to the partner asks for their own tricks", () => {
  const phone = phoneAt({ hands: ["5+nil 6+0, 4+3 7"] }).row(1);
  phone.seat("Ana").tap("nil").seat("Cy").tap("5").asks("Tricks for Ana");
  assert.equal(phone.screen.openRow.title, "Correct hand 1");
  assert.deepEqual(phone.tap("0 6").shows(151, 70).sync().table.sheet, ["nil+5 0+6, 4+3 7"]);
});

test("a corrected bid is saved at once, and leaves the half-tapped hand as it was", () => {
  const phone = phoneAt({ hands: ["4+3 9, 2+3 4", "3+2 6, 4+2 7"] }).tap("2");
  phone.row(1).seat("Di").tap("2").shows(123, 101).asks("Di bids");
  assert.equal(phone.screen.openRow, null);
  phone.tap("Undo").shows(123, 11).asks("Di bids");
});

test("a half-tapped bid goes when its hand becomes the unbid one", () => {
  phoneAt({ preset: "books" }).tap("8 6").delete(1).tap("7").sync().shows(70, 60);
});

test("a half-tapped nil goes when the rules lose their nil", () => {
  const phone = phoneAt().tap("nil");
  phone.table.amend({ rules: { ...phone.game.rules, nil_win: null } });
  phone.sync().asks("Ana bids");
});

test("the bidding follows the clockwise order, and the hands keep their seats", () => {
  const phone = phoneAt({ holds: { clockwise: [0, 3, 2, 1] } });
  assert.equal(phone.screen.pad.seats.map(({ name }) => name).join(), "Ana,Di,Cy,Ben");
  phone.tap("4").asks("Di bids").tap("3 3 2 9").asks("Di bids");
  assert.deepEqual(phone.sync().table.sheet, ["4+3 9, 2+3 4"]);
});

test("a hand that was finished in time is not the last when it is undone and tapped again", () => {
  const table = new Table({ minutes: 10, holds: { ends_at: isoSeconds(EIGHT + 600_000) } });
  const phone = table.phone().tap("4 2 3 3 9 4 2");
  assert.deepEqual(phone.screen.clock, { text: "10 min", isShort: false, warning: "" });
  table.time += 601_000;
  phone.tap("Undo Undo Undo").says("Time is up: hand 2 is the last, and ends the game.");
  assert.deepEqual([phone.screen.heading, wordsOn(phone)], ["Hand 1", ["7 bid"]]);
  assert.equal(phone.tap("8 Undo 9").screen.heading, "Final hand");
  assert.equal(phone.tap("4 2 2 3 6").screen.part, "end");
});

test("a hand in the place of a deleted one is the last if it is late", () => {
  const table = new Table({ minutes: 10, holds: { ends_at: isoSeconds(EIGHT + 600_000) } });
  const phone = table.phone().tap("4 2 3 3 9");
  table.time += 601_000;
  assert.equal(phone.delete(1).tap("4 2 3 3 9").screen.part, "end");
});

test("every key that ends the game says whether it wins or loses", () => {
  const phone = phoneAt({ start: [480, 460], bags: [8, 0], hand_limit: 1 }).tap("1 2 3 2");
  const words = [3, 4, 5, 6, 9, 10].map((key) => phone.screen.pad.keys[key].word);
  assert.deepEqual(words, ["loses", "wins", "wins", "loses", "loses", "wins"]);
});

test("a game with no nil has no Nil key", () => {
  assert.equal(phoneAt({ nil_win: null }).screen.pad.keys.nil.look, "gap");
});

test("while tricks are asked, a team or a solo player is on the pad once", () => {
  const names = ({ screen: { pad } }) =>
    [...pad.seats, ...pad.sides].map(({ name }) => name).join();
  const teams = phoneAt({ bidding: "team" }).tap("6 5");
  assert.equal(names(teams), "Ana & Cy,Ben & Di");
  assert.equal(names(phoneAt({ players: ["Ana", "Ben"] }).tap("6 5")), "Ana,Ben");
  teams
    .do("seat", { seat: teams.screen.pad.seatToRebid })
    .asks("Ana & Cy bid")
    .tap("7 7")
    .shows(70, 51);
});

test("removing one renege leaves what another renege awarded", () => {
  const solo = { players: ["Ana", "Ben", "Cy"], sides: 3, hands: ["5 8, 5 4, 8 5"] };
  const both = phoneAt(solo).move("addRenege", 1, 0, 3, true).move("addRenege", 1, 1, 3, true);
  both.move("removeRuling", 1, 1, "renege").shows(50, 50, 80);
  const one = phoneAt(solo).move("addRenege", 1, 0, 3, true).move("addRenege", 1, 1, 1);
  one.move("removeRuling", 1, 0, "renege").shows(53, -50, -80);
});

test("a tap on any seat asks for its bid, and the pad goes on with the first that is missing", () => {
  const phone = phoneAt({ min_team_bid: 4 }).seat("Cy").seat("Cy").asks("Cy bids").tap("1");
  assert.equal(phone.asks("Ana bids").offered, "3 4 5 6 7 8 9 10 11 12");
  phone.tap("3").asks("Ben bids").tap("Undo Undo").asks("Cy bids");
});

test("out of turn, a required nil still binds the partner who is entered last", () => {
  assert.equal(phoneAt({ preset: "suicide" }).tap("nil").seat("Cy").offered.includes("nil"), false);
});

test("a team's nil out of turn is followed by the partner's bid", () => {
  phoneAt({ bidding: "team" }).seat("Ben & Di").tap("nil Di").asks("Ben bids");
});

test("the pad asks for books by name, and says nothing of them under the next question", () => {
  const phone = phoneAt({ preset: "books" }).asks("Books for Ana & Cy").says("One side is enough");
  phone.tap("7").asks("Ben & Di bid");
  assert.equal(phone.screen.pad.hint, "Ana deals");
});

test("a forfeit is named, undone, and a question against another phone's stop", () => {
  const [phone, other] = twoPhones({ hands: ["7 7, 6 6"] });
  phone.move("stopGame", "leader", 0).tells("Saved the forfeit.").tap("Undo").asks("Ben bids");
  phone.tap("Redo").sync();
  other.move("stopGame", "leader").sync().says("A forfeit by Ana & Cy").choose("Keep theirs");
  assert.equal(other.screen.card.ending.winner, 1);
});

test("a renege's award merges as a ruling of its own, and goes with the renege", () => {
  const [phone, other] = twoPhones({ hands: ["6 5, 5 8"] });
  phone.move("addRenege", 1, 1, 3).sync();
  other.move("addRenege", 1, 1, 3, true).sync().shows(60, 50);
  phone.sync().shows(60, 50).move("removeRuling", 1, 1, "renege").shows(-60, 53);
});
