// Saving, Undo and notices, on two phones.
import assert from "node:assert/strict";
import test from "node:test";
import { timeAt } from "../../static/js/game/deals.js";
import { screenOf } from "../../static/js/table/state/screen.js";
import { EIGHT, gameOf, phoneAt, twoPhones } from "./phones.js";

const X = "4+3 9, 2+3 4";
const Y = "3+2 6, 4+2 7";
const Z = "3+3 8, 4+1 5";
const SLIP = "3+2 5, 4+2 8";

/** Both have X. The second phone comes back to find what the first has entered. */
function parted(theirs, mine, game = {}) {
  const [phone, second, table] = twoPhones({ hands: [X], ...game });
  phone.enter(...theirs).sync();
  return [phone, second.enter(...mine).sync(), table];
}

test("after a restore, this phone's game is offered whole", () => {
  const phone = phoneAt().tap("4 2 3 3 9 4 2 2 3 6 3 1 3 4 8").sync();
  const restore = phone.table.backUp();
  phone.row(1).tap("8").tap("3 1 3 3 7").sync();
  restore();
  phone.sync().asks("The server has hand 1 differently").choose("Use mine").sync();
  assert.deepEqual([phone.table.sheet.length, phone.table.totals], [4, [227, 221]]);
});

for (const [what, change] of Object.entries({
  "a stop": (phone) => phone.move("stop", "leader"),
  "a deletion": (phone) => phone.delete(2),
  "points that were taken back": (phone) => phone.tap("Undo"),
})) {
  test(`a restore does not undo ${what} unseen`, () => {
    const phone = phoneAt({ hands: [X, Y, Z] })
      .move("adjustment", 3, 0, 50, "")
      .sync();
    const restore = phone.table.backUp();
    const { game } = change(phone).sync();
    restore();
    assert.equal(phone.sync().choices.length, 2);
    assert.deepEqual(phone.choose("Use mine").sync().table.game, game);
  });
}

test("a hand that was undone while its reply was lost stays undone", () => {
  const phone = phoneAt().enter(X);
  phone.ask();
  assert.deepEqual(phone.table.sheet, [X]);
  assert.deepEqual(phone.tap("Undo").sync().table.sheet, []);
});

test("a reply that another has overtaken is ignored", () => {
  const [phone, second] = twoPhones();
  const stale = second.ask();
  phone.enter(X).sync();
  second.sync();
  assert.deepEqual(stale().sheet, [X]);
});

test("a page is taken only if it is known to follow what the phone has", () => {
  const phone = phoneAt();
  const old = { heard: phone.table.heard, recent: ["first"] };
  assert.deepEqual(phone.enter(X).sync().do("opened", old).sheet, [X]);
  const recent = phone.table.revisions.map(({ id }) => id);
  phone.table.amend({ stopped: "draw" });
  assert.equal(phone.do("opened", { heard: phone.table.heard, recent }).screen.part, "end");
});

test("both were played puts hands in the order of their tapping", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  second.enter(Y);
  phone.enter(Z).sync();
  assert.deepEqual(second.sync().choose("Both were played").sync().sheet, [X, Y, Z]);
  assert.deepEqual([table.sheet, second.dealer], [[X, Y, Z], "Cy"]);
});

test("a slip in a later hand does not double it", () => {
  const [, second] = parted([Z], [Y, "3+3 7, 4+1 6"]);
  assert.deepEqual(second.choose("Keep theirs").sheet, [X, Z]);
});

test("a question shows both results from where they part, with their totals", () => {
  const [, second] = parted([Z], [Y, Z]);
  const { same, rows } = second.asks("Another phone has hand 2 differently").screen.question;
  assert.equal(same, "Hand 1 is the same on both.");
  assert.deepEqual(
    rows.map((pair) => pair.map(({ heading }) => heading)),
    [
      ["Hand 2", "Hand 2"],
      ["No such hand", "Hand 3"],
    ],
  );
  assert.deepEqual(second.choices, [
    "Keep theirs: 134 to 0, after 2 hands",
    "Use mine: 185 to 61, after 3 hands",
  ]);
});

test("a question about the end says what each phone has", () => {
  const [phone, second] = twoPhones({ hands: [X] });
  phone.move("stop", "leader").sync();
  second.enter(Y).sync().asks("Another phone has this game differently");
  second.says("after 2 hands. Ana & Cy win").says("Not stopped");
});

test("with three sides, a question's totals have names", () => {
  const [phone, second] = twoPhones({ players: ["Ana", "Ben", "Cy"], sides: 3 });
  phone.tap("5 5 5 6 6").sync();
  assert.equal(
    second.tap("5 5 5 5 6").sync().choices[1],
    "Use mine: Ana 50, Ben 51, Cy 51, after 1 hand",
  );
});

test("in a question, Undo takes back this phone's last entry, and Redo brings it back", () => {
  const [phone, second] = twoPhones();
  phone.enter(SLIP).sync();
  second.enter(Y, X, Z).sync().tap("Undo").tells("Took back hand 3’s tricks.");
  assert.deepEqual(second.tap("Redo").choose("Keep theirs").sheet, [SLIP, X, Z]);
});

test("a question goes by itself once the two agree", () => {
  const [phone, second] = parted([Y], [SLIP]);
  phone.row(2).tap("5").sync();
  assert.equal(second.sync().choices, undefined);
  const [, third] = parted([Y], [SLIP]);
  assert.deepEqual(third.tap("Undo").tells("From another phone: hand 2’s tricks.").sheet, [X, Y]);
});

test("Undo asks again after Keep theirs, though the choice is on its way", () => {
  const [, second, table] = parted([Y], [SLIP, Z]);
  const reply = second.choose("Keep theirs").ask();
  second.tap("Undo");
  reply().sync().asks("Another phone has hand 2 differently");
  assert.deepEqual(table.sheet, [X, Y, Z]);
  assert.deepEqual(second.choose("Use mine").sync().table.sheet, [X, SLIP, Z]);
});

test("one Undo takes back a whole choice", () => {
  const [, second] = parted([Z], [Y, Z]);
  assert.deepEqual(second.choose("Use mine").sync().tap("Undo").sync().table.sheet, [X, Z]);
  assert.deepEqual(second.tap("Redo").sync().table.sheet, [X, Y, Z]);
});

test("my dealer stands where they made up for a missed hand by moving the deal", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  table.amend({ dealer: 1 });
  phone.sync().enter(Z).sync();
  assert.equal(second.enter(Y, Z).sync().choose("Use mine").dealer, "Cy");
});

test("a hand that is deleted and entered again is not doubled, or lost", () => {
  const [phone, second] = twoPhones({ hands: [X, Y] });
  phone.enter(Z).sync();
  assert.deepEqual(second.delete(2).enter(Y).sync().sheet, [X, Y, Z]);
});

test("the same hand from two phones is saved once, and the next bids stay half-tapped", () => {
  const [phone, second, table] = twoPhones();
  phone.enter(X, Y).sync();
  second.enter(X, Y).tap("3").sync().asks("Di bids").tells("");
  assert.equal(table.revisions.length, 2);
});

test("one change from elsewhere is told, and Undo takes it back", () => {
  const [phone, second] = twoPhones({ hands: [X] });
  phone.row(1).tap("8").sync();
  second
    .sync()
    .tells("Saved the correction to hand 1.")
    .tap("Undo")
    .tells("Took back the correction to hand 1.");
  assert.deepEqual(second.sync().table.sheet, [X]);
});

test("a whole hand from elsewhere is undone as its tricks, and then its bids", () => {
  const [phone, second] = twoPhones();
  phone.enter(X).sync();
  second.sync().tap("Undo").asks("Tricks for Ana & Cy").tap("Undo").asks("Ana bids");
});

test("after a larger catch-up, Undo reopens the last hand and then its last bid", () => {
  const [phone, second] = twoPhones({ hands: [X] });
  second.move("renege", 1, 0, 3).sync();
  phone.sync().row(1).tap("8").enter(Y).sync();
  second.sync().tells("From another phone: the correction to hand 1 and hand 2.");
  second.tap("Undo").tells("Took back hand 2’s tricks.").tap("Undo").asks("Ana bids");
  second.tap("Undo Undo Undo").asks("Ben bids").tap("Undo").tells("Took back hand 1’s tricks.");
  assert.equal(second.game.in_play[0].penalty_tricks, 3);
});

test("with nothing to undo but the sheet, a stop goes first, and a result from paper stays", () => {
  phoneAt({ hands: [X], holds: { stopped: "draw" } })
    .tap("Undo")
    .tells("Took back the early stop.");
  assert.equal(phoneAt({ start: [500, 0], holds: { stopped: "leader" } }).screen.undoes, null);
});

test("Undo keeps the last 20 games", () => {
  const phone = phoneAt({ hands: [X] });
  for (let points = 1; points <= 25; points += 1) phone.move("adjustment", 1, 0, 1, "");
  phone
    .tap(Array(20).fill("Undo").join(" "))
    .shows(77, -50)
    .tap("Undo")
    .tells("Took back hand 1’s tricks.");
});

test("news stays until it has had time to be read, and there is one notice at a time", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  table.amend({ rules: { ...table.game.rules, win_score: 400 } });
  second.sync().tap("4").tells("Saved the change of rules.");
  table.time += 3000;
  second.tap("2").tells("");
  phone.sync().tap("Undo").tells("Took back the change of rules.");
});

test("a name that moves says whose bids it takes over", () => {
  const phone = phoneAt({ hands: [X] });
  const [us, them] = phone.game.sides;
  phone.table.amend({ sides: [us, { ...them, players: ["Di", "Ben"] }] });
  phone
    .sync()
    .tells("Saved the change to the players. Ben’s bids are now Di’s. Di’s bids are now Ben’s.");
});

test("hands after another phone's last are kept, and it says so", () => {
  const [first, other] = twoPhones({ hands: [X], win_score: 200 });
  first.move("adjustment", 1, 0, 200, "").sync();
  other.enter(Y).sync().says("Hands after the end are kept, but not counted.");
});

test("a finished game says so when its winner changes", () => {
  const phone = phoneAt({ hands: [X], hand_limit: 1 });
  phone.row(1).tap("8").tells("Saved the correction to hand 1.");
  phone.row(1).tap("3").says("The result has changed. Ben & Di win.");
});

test("a refused save says why, and Undo clears it", () => {
  const phone = phoneAt({ hands: [X] })
    .move("adjustment", 1, 0, 5, "")
    .do("send", { id: "s" });
  phone.do("refused", { asked: { revision: "first", save: "s" }, cause: "Too long." });
  assert.equal(phone.says("Not saved. Too long.").screen.trouble.offersFile, true);
  assert.equal(phone.tap("Undo").screen.trouble.text, "");
});

test("the file is offered while something cannot go, and another game's question is pointed to", () => {
  const [, asked] = parted([Y], [SLIP]);
  const phone = phoneAt();
  assert.equal(phone.screenWith({ g: "No connection." }).trouble.offersFile, false);
  assert.deepEqual(
    phone.enter(X).screenWith({ g: "No connection." }, { ...asked.kept, name: "h" }).trouble,
    {
      text: "No connection. 2 hands are safe on this phone. Another game on this phone needs your choice.",
      asked: "h",
      offersFile: true,
    },
  );
});

test("a game that is gone takes no hands", () => {
  const phone = phoneAt().do("gone", { cause: "Deleted." }).do("key", { key: 4 });
  assert.deepEqual([phone.screen.part, phone.kept.draft], ["gone", null]);
});

test("a misdeal throws in the bids and the renege, and keeps agreed points", () => {
  const phone = phoneAt()
    .tap("4 2 3 3")
    .move("renege", 1, 0, 3)
    .move("adjustment", 1, 1, 20, "late");
  phone.move("misdeal", true).tells("Saved the misdeal.").asks("Ben bids").enter(X).shows(72, -30);
  assert.deepEqual(
    phone.move("withoutMisdeal", 1).tells("Took back the misdeal.").game.misdeals,
    [],
  );
});

test("half-tapped bids go with another phone's misdeal", () => {
  const [phone, second] = twoPhones();
  phone.move("misdeal", false).sync();
  second.tap("4 2").sync().asks("Ana bids");
});

test("reneges add up to the tricks in a hand, and so do adjustments and their notes", () => {
  const phone = phoneAt({ hands: [X] })
    .move("renege", 1, 0, 3)
    .move("renege", 1, 0, 13);
  phone.move("adjustment", 1, 0, 5, " a  b ").move("adjustment", 1, 0, -20, "c");
  const { penalty_tricks, adjust, note } = phone.game.hands[0][0];
  assert.deepEqual([penalty_tricks, adjust, note], [13, -15, "a b; c"]);
});

test("a stop counts agreed points, unless they would end the game themselves", () => {
  const stopped = (points) =>
    phoneAt({ hands: [X] })
      .move("adjustment", 2, 1, points, "")
      .move("stop", "draw");
  stopped(30).tells("Saved the early stop.").shows(72, -20);
  stopped(600).shows(72, -50);
});

test("more time clears the last hand, and less does not", () => {
  const phone = phoneAt({ holds: { ends_at: timeAt(EIGHT + 600_000) } }).move("lastHand", true);
  assert.equal(phone.move("clock", 5, EIGHT).game.last_hand, 1);
  assert.equal(
    phone.move("clock", 20, EIGHT).tells("Saved the change to the clock.").game.last_hand,
    null,
  );
});

test("deleting the latest hand offers to move the deal back", () => {
  assert.equal(
    phoneAt({ hands: [X, Y] }).delete(2).screen.notice.dealBack,
    "Move the deal back to Ana",
  );
  assert.equal(phoneAt({ hands: [X, Y] }).delete(1).screen.notice.dealBack, "");
});

test("news that a hand was taken back does not outlast its return", () => {
  const [phone, other] = twoPhones({ hands: ["7 7, 6 6"] });
  phone.tap("Undo").sync();
  other.sync().tells("Took back hand 1’s tricks.");
  phone.tap("Redo").sync();
  other.sync().says("the removal of hand 1’s tricks and hand 1’s tricks");
});

test("each name that changes is told, and so is each that Undo puts back", () => {
  const [phone, , table] = twoPhones();
  table.amend({ sides: gameOf({ players: ["Anna", "Ben", "Cyrus", "Di"] }).sides });
  phone.sync().says("Ana is now Anna. Cy is now Cyrus.");
  phone.tap("Undo").says("Anna is now Ana. Cyrus is now Cy.");
});

test("a phone that may no longer score shows the server's game, and offers its own as a file", () => {
  const phone = phoneAt({ hands: ["7 7, 6 6"] })
    .row(1)
    .tap("6");
  const screen = screenOf(phone.kept, { games: new Map(), troubles: {}, canScore: false, now: 0 });
  assert.deepEqual([screen.totals, screen.notice.text], ["Ana & Cy 70, Ben & Di 60.", ""]);
  assert.ok(screen.trouble.offersFile);
});
