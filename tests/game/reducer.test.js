// Saving, Undo and notices, on two phones.
import assert from "node:assert/strict";
import test from "node:test";
import { isoSeconds } from "../../static/js/game/file.js";
import { screenOf } from "../../static/js/table/state/screen.js";
import { EIGHT, gameOf, phoneAt, twoPhones } from "../phones.js";

const X = "4+3 9, 2+3 4";
const Y = "3+2 6, 4+2 7";
const Z = "3+3 8, 4+1 5";
const NO_CONNECTION = { cause: "No connection." };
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
  "a stop": (phone) => phone.move("stopGame", "leader"),
  "a deletion": (phone) => phone.delete(2),
  "points that were taken back": (phone) => phone.tap("Undo"),
})) {
  test(`a restore does not undo ${what} unseen`, () => {
    const phone = phoneAt({ hands: [X, Y, Z] })
      .move("addAdjustment", 3, 0, 50, "")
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
  const old = { snapshot: phone.table.snapshot, recent: ["first"] };
  assert.deepEqual(phone.enter(X).sync().do("pageOpened", old).sheet, [X]);
  const recent = phone.table.revisions.map(({ id }) => id);
  phone.table.amend({ stopped: "draw" });
  assert.equal(
    phone.do("pageOpened", { snapshot: phone.table.snapshot, recent }).screen.part,
    "end",
  );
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
  const { help, rows } = second.asks("Another phone has hand 2 differently").screen.conflict;
  assert.equal(help, "Hand 1 is the same on both.");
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
  phone.move("stopGame", "leader").sync();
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
    .tells("From another phone: the correction to hand 1.")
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
  second.move("addRenege", 1, 0, 3).sync();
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
  for (let points = 1; points <= 25; points += 1) phone.move("addAdjustment", 1, 0, 1, "");
  phone
    .tap(Array(20).fill("Undo").join(" "))
    .shows(77, -50)
    .tap("Undo")
    .tells("Took back hand 1’s tricks.");
});

test("news stays until it has had time to be read, and there is one notice at a time", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  table.amend({ rules: { ...table.game.rules, win_score: 400 } });
  second.sync().tap("4").tells("From another phone: the change of rules.");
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
    .tells(
      "From another phone: the change to the players. Ben’s bids are now Di’s. Di’s bids are now Ben’s.",
    );
});

test("hands after another phone's last are kept, and it says so", () => {
  const [first, other] = twoPhones({ hands: [X], win_score: 200 });
  first.move("addAdjustment", 1, 0, 200, "").sync();
  other.enter(Y).sync().says("Hands after the end are kept, but not counted.");
});

test("a finished game says so when its winner changes", () => {
  const phone = phoneAt({ hands: [X], hand_limit: 1 });
  phone.row(1).tap("8").tells("Saved the correction to hand 1.");
  phone.row(1).tap("3").says("The result has changed. Ben & Di win.");
});

test("a refused save says why, and Undo clears it", () => {
  const phone = phoneAt({ hands: [X] })
    .move("addAdjustment", 1, 0, 5, "")
    .do("saveSent", { id: "s" });
  phone.do("saveRefused", { request: { revision: "first", save: "s" }, cause: "Too long." });
  assert.equal(phone.says("Not saved. Too long.").screen.connection.offersFile, true);
  assert.equal(phone.tap("Undo").screen.connection.text, "");
});

test("the file is offered while something cannot go, and another game's question is pointed to", () => {
  const [, asked] = parted([Y], [SLIP]);
  const phone = phoneAt();
  assert.equal(phone.screenWith({ g: NO_CONNECTION }).connection.offersFile, false);
  assert.deepEqual(
    phone.enter(X).screenWith({ g: NO_CONNECTION }, { ...asked.copy, localId: "h" }).connection,
    {
      text: "No connection. 2 hands are safe on this phone. Another game on this phone needs your choice.",
      otherCopy: "h",
      offersFile: true,
    },
  );
});

test("a game that is gone takes no hands", () => {
  const phone = phoneAt()
    .do("linkFailed", { state: "closed", cause: "Deleted." })
    .do("key", { key: 4 });
  assert.deepEqual([phone.screen.part, phone.copy.draft], ["gone", null]);
});

test("a misdeal throws in the bids and the renege, and keeps agreed points", () => {
  const phone = phoneAt()
    .tap("4 2 3 3")
    .move("addRenege", 1, 0, 3)
    .move("addAdjustment", 1, 1, 20, "late");
  phone
    .move("callMisdeal", true)
    .tells("Saved the misdeal.")
    .asks("Ben bids")
    .enter(X)
    .shows(72, -30);
  assert.deepEqual(
    phone.move("removeMisdeal", 1).tells("Took back the misdeal.").game.misdeals,
    [],
  );
});

test("half-tapped bids go with another phone's misdeal", () => {
  const [phone, second] = twoPhones();
  phone.move("callMisdeal", false).sync();
  second.tap("4 2").sync().asks("Ana bids");
});

test("reneges add up to the tricks in a hand, and so do adjustments and their notes", () => {
  const phone = phoneAt({ hands: [X] })
    .move("addRenege", 1, 0, 3)
    .move("addRenege", 1, 0, 13);
  phone.move("addAdjustment", 1, 0, 5, " a  b ").move("addAdjustment", 1, 0, -20, "c");
  const { penalty_tricks, adjust, note } = phone.game.hands[0][0];
  assert.deepEqual([penalty_tricks, adjust, note], [13, -15, "a b; c"]);
});

test("a stop counts agreed points, unless they would end the game themselves", () => {
  const stopped = (points) =>
    phoneAt({ hands: [X] })
      .move("addAdjustment", 2, 1, points, "")
      .move("stopGame", "draw");
  stopped(30).tells("Saved the early stop.").shows(72, -20);
  stopped(600).shows(72, -50);
});

test("more time clears the last hand, and less does not", () => {
  const phone = phoneAt({ holds: { ends_at: isoSeconds(EIGHT + 600_000) } }).move(
    "callLastHand",
    true,
  );
  assert.equal(phone.move("setClock", 5, EIGHT).game.last_hand, 1);
  assert.equal(
    phone.move("setClock", 20, EIGHT).tells("Saved the change to the clock.").game.last_hand,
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
  other.sync().tells("From another phone: the removal of hand 1’s tricks.");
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
  const screen = screenOf(phone.copy, { copies: new Map(), troubles: {}, canScore: false, now: 0 });
  assert.deepEqual([screen.totals, screen.notice.text], ["Ana & Cy 70, Ben & Di 60.", ""]);
  assert.ok(screen.connection.offersFile);
});

test("a hand that one phone corrects and another enters again is not doubled", () => {
  for (const took of [5, 7]) {
    const [phone, second, table] = twoPhones({ hands: [X, "2+3 6, 4+3 7"] });
    second.row(2).tap("7");
    phone.delete(2).enter(`2+3 ${took}, 4+3 0`).sync();
    assert.equal(second.sync().results.length, took === 7 ? 0 : 2);
    if (took === 5) second.choose("Use mine");
    assert.deepEqual(second.sync().table.sheet, [X, "2+3 7, 4+3 6"]);
    assert.deepEqual(table.totals, [124, -120]);
  }
});

test("a hand in the place of one that was undone is not added after it unasked", () => {
  const [phone, second] = twoPhones({ hands: [X] });
  phone.enter(Y).sync();
  second.sync();
  phone.tap("Undo Undo Undo Undo Undo").enter(Z).sync();
  second.enter(Z).sync();
  assert.deepEqual(second.drops, ["Drops my hand 2", "Drops their deletion of hand 2"]);
  assert.deepEqual(second.choose("Keep theirs").sheet, [X, Z]);
});

for (const redeal of [[], ["3+3 8, 4+1 5"], ["4+3 9, 2+3 4"]]) {
  test(`a renege does not move unasked to the redeal ${redeal}`, () => {
    const [phone, second] = twoPhones();
    phone.tap("4 2 3 3").sync();
    second.sync().move("addRenege", 1, 0, 3);
    phone
      .move("callMisdeal", false)
      .enter(...redeal)
      .sync();
    assert.equal(second.sync().drops[0], "Drops my renege in hand 1");
    assert.deepEqual(second.choose("Keep theirs").game, phone.game);
  });
}

test("a rematch that joined another phone's takes its id, whatever happens during a conflict", () => {
  const [phone, second, table] = twoPhones({ holds: { id: "theirs" } });
  const own = { ...second.game, id: "mine", started: "2026-12-18T20:00:05Z" };
  second.copy = {
    ...second.copy,
    mine: own,
    sync: { state: "new", base: { id: "mine", game: own } },
  };
  phone.enter(Y).sync();
  second.enter(SLIP).do("serverReplied", { snapshot: table.snapshot, knows: true });
  phone.enter(Z).sync();
  second.sync().choose("Use mine").sync();
  assert.deepEqual([table.game.id, table.game.started, table.sheet], ["theirs", null, [SLIP, Z]]);
});

test("each choice says what it drops", () => {
  assert.deepEqual(parted([Y], [Z])[1].drops, [
    "Drops my hand 2",
    "Drops their hand 2",
    "Drops no hand",
  ]);
  const [phone, second] = twoPhones({ hands: [X, Y] });
  phone.row(1).tap("8").enter(Z).sync();
  assert.deepEqual(second.delete(2).sync().drops, [
    "Drops my deletion of hand 2",
    "Drops their correction to hand 1, their hand 2 and their hand 3",
  ]);
});

test("a phone that slept through a restore is told what its sheet would drop, and how old it is", () => {
  const [phone, sleeper, table] = twoPhones({ hands: [X] });
  const restore = table.backUp();
  phone.enter(Y).sync();
  sleeper.sync();
  restore();
  table.time += 3_600_000;
  phone.sync().choose("Use mine").row(1).tap("8").enter(Z).sync();
  sleeper.sync().says("The server seems to have been restored from a backup.");
  assert.equal(sleeper.drops[1], "Drops their version of hand 1 and their hand 3");
  const [theirs, mine] = sleeper.screen.conflict.times;
  assert.deepEqual([/0?9:00|21:00/.test(theirs), /0?8:00|20:00/.test(mine)], [true, true]);
});

test("a conflict over rules uses the editor's words", () => {
  const [phone, second] = twoPhones();
  phone.setRules({ nil_win: null }).sync();
  second.setRules({ nil_win: 60 }).sync();
  const [[theirs, mine]] = second.screen.conflict.rows;
  assert.deepEqual(
    [theirs.heading, mine.heading],
    ["A made nil scores: No nil", "A made nil scores: 60"],
  );
});

test("Undo after Go back to this brings back all that was removed", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  const earlier = table.game;
  second.row(1).tap("8").enter(Y, Z).sync();
  const before = { revision: table.snapshot.revision, game: table.game };
  table.amend(earlier);
  const recent = table.revisions.map(({ id }) => id);
  phone.do("pageOpened", {
    snapshot: table.snapshot,
    recent,
    ownChange: { kind: "goBack", before },
  });
  phone.tells("Saved the return to an earlier sheet.").tap("Undo").sync();
  assert.deepEqual(table.sheet, ["4+3 8, 2+3 5", Y, Z]);
});

test("a game that the server has lost counts as unsent, and other tables point to it", () => {
  const lost = phoneAt({ hands: [X] }).do("linkFailed", { state: "missing", cause: "Nothing." });
  assert.ok(lost.says("Save it as a file, and then import that file.").hasUnsent);
  const { connection } = phoneAt().screenWith({}, { ...lost.copy, localId: "h" });
  assert.equal(connection.otherCopy, "h");
});

test("a hand with the bids of a deleted duplicate is not taken for that duplicate entered again", () => {
  const [phone, second] = twoPhones({ hands: [X, Y, Y] });
  phone.enter(SLIP).sync();
  second.delete(3).enter(SLIP).sync();
  assert.deepEqual(second.choose("Use mine").sheet, [X, Y, SLIP]);
});

test("Redo cannot skip a conflict that Undo has opened again", () => {
  const [, second] = parted([Y], [Z]);
  second.choose("Keep theirs").tap("3 3 3 3 Undo Undo Undo Undo Undo");
  assert.deepEqual([second.results.length, second.screen.notice.canRedo], [3, false]);
});

test("with an empty stack, Undo takes back a misdeal before the hand that came before it", () => {
  const [phone, , table] = twoPhones({ hands: [X, Y] });
  phone.move("callMisdeal", false).sync();
  assert.deepEqual(table.phone().tap("Undo").tells("Took back the misdeal.").sheet, [X, Y]);
});

test("a correction that ends the game says so, and a later ordinary finish is no news", () => {
  const phone = phoneAt({ hands: [X, Y], win_score: 125 });
  phone.row(1).tap("11").tells("Saved the correction to hand 1. That ends the game. Ana & Cy win.");
  phone.row(1).tap("3").enter("3+3 4, 4+4 9").tells("");
  assert.equal(phone.screen.card.ending.winner, 1);
});
