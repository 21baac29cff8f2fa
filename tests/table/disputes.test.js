import assert from "node:assert/strict";
import test from "node:test";
import { timeAt } from "../../static/js/scoring/facts.js";
import { dealerSeat } from "../../static/js/scoring/game.js";
import { EIGHT, twoPhones, written } from "./phones.js";

const [X, Y, Z, W] = ["4+3 9, 2+3 4", "3+2 6, 4+2 7", "3+3 8, 4+1 5", "1+3 7, 3+3 6"];
const SLIP = "3+2 5, 4+2 8";

/** Enters hands by name, whoever the pad asks first. */
function enter(phone, ...hands) {
  for (const text of hands) {
    const [ana, cy, tricks, ben, di] = text.match(/\d+|-/g);
    const bids = { Ana: ana, Ben: ben, Cy: cy, Di: di };
    while (phone.screen.pad.kind === "bid")
      phone.tap(bids[phone.screen.pad.question.split(" ")[0]]);
    if (tricks !== "-") phone.tap(tricks);
  }
  return phone;
}

/** Both have X. The second phone comes back to find what the first has entered. */
function parted(theirs, mine, game = {}) {
  const [phone, second, table] = twoPhones({ hands: [X], ...game });
  enter(phone, ...theirs).sync();
  return [phone, enter(second, ...mine).sync(), table];
}

const dealer = (table) => ["Ana", "Ben", "Cy", "Di"][dealerSeat(table.game)];
const headings = (phone) => phone.screen.dispute.places.map((row) => row.map((p) => p.heading));

for (const [theirs, mine, choices, sheet] of [
  [[Z], [Y, Z], ["Use mine"], [Y, Z]],
  [[Z], [Y, Z], ["Keep theirs"], [Z]],
  [[Y, Z], [Z], ["Keep theirs"], [Y, Z]],
  [[Y, Z], [Z, W], ["Keep theirs"], [Y, Z, W]],
  [[Y, Z], [Z, W], ["Use mine"], [Z, W]],
  [[Y], [SLIP, Z], ["Keep theirs"], [Y, Z]],
  [[SLIP, Z], [Y], ["Use mine"], [Y, Z]],
  [[Y, W], [Z, W], ["Both were played"], [Y, Z, W]],
  [
    [SLIP, Z, X],
    [Y, Z, W, X],
    ["Use mine", "Use mine"],
    [Y, Z, W, X],
  ],
  [
    [Y, Z, SLIP],
    [Z, W, X],
    ["Keep theirs", "Use mine"],
    [Y, Z, W, X],
  ],
  [[Y, Z], [Y, Z], [], [Y, Z]],
]) {
  test(`${theirs.join(" | ")} against ${mine.join(" | ")}: ${choices}`, () => {
    const [, second, table] = parted(theirs, mine);
    for (const choice of choices) second.choose(choice).sync();
    assert.deepEqual([table.sheet, second.kept.outbox], [[X, ...sheet], []]);
    assert.equal(dealerSeat(table.game), sheet.length % 4);
  });
}

test("both sheets show from where they part, lined up, with each choice's totals", () => {
  const [, second] = parted([Z], [Y, Z]);
  second.asks("Another phone has hand 2 differently");
  assert.equal(second.screen.dispute.same, "Hand 1 is the same on both.");
  assert.deepEqual(headings(second), [
    ["No such hand", "Hand 2"],
    ["Hand 2", "Hand 3"],
  ]);
  assert.deepEqual(second.choices, [
    "Keep theirs: 134 to 0, after 2 hands",
    "Use mine: 185 to 61, after 3 hands",
  ]);
});

test("a choice is one command, and one Undo takes all of it back", () => {
  const [phone, second, table] = parted([Z, "1+1 -, 1+1 -"], [Y, Z]);
  const { facts, version } = table.ledger;
  second.choose("Use mine").sync();
  assert.deepEqual([table.ledger.version, dealer(table)], [version + 1, "Cy"]);
  assert.equal(written(table.game.in_play), "1+1 -, 1+1 -");
  phone.sync().says("Saved the change to the sheet from hand 2.");
  second.tap("Undo").sync();
  assert.deepEqual(table.ledger.facts, facts);
});

test("Undo in a dispute drops this phone's slip, and Redo brings the question back", () => {
  const [, second, table] = parted([Y], [SLIP]);
  second.tap("Undo").says("Took back this phone’s last tricks.").asks("Cy bids");
  assert.deepEqual(second.sync().table.sheet, [X, Y]);
  second.tap("Redo").choose("Use mine").sync();
  assert.deepEqual(table.sheet, [X, SLIP]);
});

test("Undo drops a slip in the bids too", () => {
  const [, second, table] = parted([Y], ["3+3 6, 4+2 7"]);
  second.tap("Undo").says("Another phone has played hand 2, with other bids.").sync();
  assert.deepEqual([table.sheet, table.game.in_play], [[X, Y], []]);
});

test("Undo after Keep theirs asks again, and touches no hand of theirs", () => {
  const [, second, table] = parted([Y], [Z]);
  second.choose("Keep theirs").sync().tap("Undo").sync().choose("Both were played").sync();
  assert.deepEqual(table.sheet, [X, Y, Z]);
});

test("Undo takes back a correction that was made during a dispute", () => {
  const [, second, table] = parted([Y], [Z]);
  second.row(1).tap("8").sync().tap("Undo").sync().asks("Another phone has hand 2 differently");
  assert.deepEqual(table.sheet, [X, Y]);
});

test("a choice settles only the dispute that was on the screen", () => {
  const [phone, second] = parted([Y], [Z]);
  const { shown } = second.screen.dispute;
  phone.row(2).tap("5").sync();
  second.sync().do("choose", { choice: "mine", shown }).sync();
  assert.deepEqual(second.table.sheet, [X, SLIP]);
});

test("a choice that the game has moved past is asked again", () => {
  const [phone, second, table] = parted([Z], [Y, Z]);
  second.choose("Use mine");
  enter(phone, W).sync();
  second.sync().choose("Use mine").sync();
  assert.deepEqual([table.sheet, dealer(table)], [[X, Y, Z, W], "Di"]);
});

test("a late renege for a hand that a choice has moved is asked about, and follows it", () => {
  const [phone, second, table] = parted([Z], [Y, Z]);
  second.choose("Use mine").sync();
  phone.form("renege", 2, 0, 3, false).sync();
  phone.asks("Another phone has moved this hand: it is now hand 3").choose("Use mine").sync();
  assert.deepEqual(
    table.game.hands.map(([first]) => first.penalty_tricks),
    [0, 0, 3],
  );
});

test("a late deletion of a hand that a choice has moved is asked about", () => {
  const [phone, second, table] = parted([Z], [Y, Z]);
  second.choose("Use mine").sync();
  phone.delete(2).sync().choose("Use mine").sync();
  assert.deepEqual(table.sheet, [X, Y]);
});

test("a late hand still follows the one that a choice has moved", () => {
  const [phone, second, table] = parted([Z], [Y, Z]);
  second.choose("Use mine").sync();
  enter(phone, W).sync().choose("Keep theirs").sync();
  assert.deepEqual([table.sheet, dealer(table)], [[X, Y, Z, W], "Di"]);
});

test("my dealer stands where they made up for a missed hand by moving the deal", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  table.amend({ dealer: 1 });
  enter(phone.sync(), Z).sync();
  enter(second, Y, Z).sync().choose("Use mine").sync();
  assert.equal(dealer(table), "Cy");
});

test("rulings on hands that are alike merge, and two that clash are asked about", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  enter(phone, Z).form("adjustment", 2, 0, 5, "").form("renege", 2, 1, 1, false).sync();
  enter(second, Y, Z).form("adjustment", 3, 1, 7, "").form("renege", 3, 1, 2, false);
  second.sync().choose("Use mine").asks("Another phone has hand 3 differently");
  const rulings = () => table.game.hands[2].flatMap((e) => [e.adjust, e.penalty_tricks]);
  assert.deepEqual(second.sync() && rulings(), [5, 0, 7, 1]);
  assert.deepEqual(second.choose("Use mine").sync() && rulings(), [5, 0, 7, 2]);
});

test("a dispute goes by itself once the two agree", () => {
  const [, second, table] = parted([Y], [SLIP]);
  second.row(2).tap("5").asks("Cy bids").sync();
  assert.deepEqual(table.sheet, [X, SLIP]);
});

test("a dispute shows a nil bidder's own tricks", () => {
  const [phone, second] = twoPhones();
  phone.tap("nil 4 4 4 2 5").sync();
  second.tap("nil 4 4 4 1 5").sync().says("Nil+4, took 2+3").says("Nil+4, took 1+4");
});

test("their bids in play are shown, and stay after both were played", () => {
  const [, second, table] = parted([Y, "1+1 -, 1+1 -"], [Z]);
  assert.deepEqual(headings(second).at(-1), ["Hand 3, in play", "No such hand"]);
  second.choose("Both were played").sync();
  assert.deepEqual([table.sheet, written(table.game.in_play)], [[X, Y, Z], "1+1 -, 1+1 -"]);
});

test("a whole hand does not replace other bids unseen", () => {
  const [, second, table] = parted(["1+1 -, 1+1 -"], [Y, Z]);
  second.asks("Another phone has other bids for hand 2").says("1+1").choose("Keep theirs");
  second.says("Hand 3 waits on this phone until hand 2 is complete.").tap("2").sync();
  assert.deepEqual(table.sheet, [X, "1+1 2, 1+1 11", Z]);
});

test("two phones' bids for the hand in play are compared", () => {
  const [, second, table] = parted(["1+1 -, 1+1 -"], ["2+2 -, 2+2 -"]);
  second.asks("Another phone has hand 2 differently").choose("Use mine").sync();
  assert.equal(written(table.game.in_play), "2+2 -, 2+2 -");
});

test("a hand waits until the one before is complete", () => {
  const [phone, second, table] = twoPhones();
  phone.tap("4 2 3 3 9").sync();
  second.sync().tap("4 2 2 3 6");
  phone.tap("Undo").sync();
  second.sync().says("Hand 2 waits on this phone until hand 1 is complete.").tap("8").sync();
  assert.deepEqual(table.totals, [122, 111]);
});

test("a hand that another phone took back is asked about", () => {
  const [phone, second, table] = twoPhones();
  phone.tap("4 2 3 3 9 Undo").sync();
  second.tap("4 2 3 3 9").sync().asks("Another phone took back this for hand 1");
  second.choose("Keep theirs").asks("Tricks for Ana & Cy").sync();
  assert.deepEqual(table.totals, [0, 0]);
});

test("a hand for a deal that was thrown in is asked about, unless they have it too", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  phone.form("misdeal", false).sync();
  enter(second, Y, Z).sync().asks("Another phone has taken out hand 2");
  enter(phone, Y).sync();
  second.sync();
  assert.deepEqual([table.sheet, table.game.misdeals], [[X, Y, Z], [2]]);
});

test("a misdeal that only this phone recorded still passes the deal", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  enter(phone, Y).sync();
  enter(second.form("misdeal", true), Y).sync();
  assert.deepEqual([table.sheet, dealer(table)], [[X, Y], "Cy"]);
});

test("bids and a renege tapped with no connection are thrown in with the misdeal", () => {
  const [phone, second, table] = twoPhones();
  second.tap("4 2 3 3").form("renege", 1, 0, 3, false);
  phone.form("misdeal", false).sync();
  second.sync().asks("Ana bids");
  assert.deepEqual(table.game.in_play, []);
});

test("half-tapped bids go with another phone's misdeal", () => {
  const [phone, second] = twoPhones();
  phone.form("misdeal", false).sync();
  second.tap("3 4").sync().asks("Ana bids").says("Saved the misdeal.");
});

test("a hand after another phone's stop does not count unless it is chosen", () => {
  const [phone, second, table] = twoPhones();
  phone.tap("1 1 1 1").form("stop", "draw").sync();
  second.tap("4 2 3 3 9").sync().says("Game over").says("1+1");
  assert.equal(second.choices[0], "Keep theirs: 0 to 0, over after 0 hands");
  second.choose("Use mine").sync();
  assert.deepEqual([table.sheet, table.game.stopped], [[X], null]);
});

test("a stop that arrives after they played on is asked about", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  enter(phone, Y).sync();
  second.form("stop", "leader").sync().choose("Keep theirs").sync();
  assert.equal(table.game.stopped, null);
});

test("hands after the end are kept, uncounted, and the phone is told", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  enter(phone.form("lastHand", true), Y).sync();
  enter(second, Y, Z).sync().says("From hand 3, yours are kept but not counted.");
  assert.deepEqual(
    [table.sheet, table.totals],
    [
      [X, Y, Z],
      [123, 11],
    ],
  );
});

test("Last hand, called with no signal, ends no game that has played on", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  enter(phone, Y, Z, W).sync();
  second.form("lastHand", true).sync().says("Hand 2 is the last");
  assert.equal(table.game.last_hand, null);
  assert.equal(second.choices[1], "Use mine: 123 to 11, over after 2 hands");
  assert.equal(second.choose("Use mine").sync().table.game.last_hand, 2);
});

test("a hand of mine that was tapped after time is still the last", () => {
  const [phone, second, table] = twoPhones({ hands: [X], facts: { ends_at: timeAt(EIGHT) } });
  enter(phone, Z).sync();
  enter(second, Y, Z);
  table.time += 1000;
  enter(second, W).sync().choose("Use mine").choose("Use mine").sync();
  assert.deepEqual([table.sheet.length, table.game.last_hand], [4, 4]);
});

test("their last hand stays the last when a hand goes in before it", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  enter(phone.form("lastHand", true), Z).sync();
  enter(second, Y, Z).sync().choose("Use mine").sync();
  assert.equal(table.game.last_hand, 3);
});

test("a correction to a hand that they deleted can put it back in its place", () => {
  const [phone, second, table] = twoPhones({ hands: [X, Y, Z] });
  phone.delete(2).sync();
  second.row(2).tap("5").sync().asks("Another phone has taken out hand 2");
  second.choose("Use mine").sync();
  assert.deepEqual([table.sheet, dealer(table)], [[X, SLIP, Z], "Cy"]);
});

test("a hand deleted and entered again offline is not doubled", () => {
  const [phone, second, table] = twoPhones();
  second.tap("4 2 3 3 9").delete(1);
  const { dealer } = second.screen.notice.dealBack;
  second.do("commands", { commands: [{ type: "amend", was: { dealer: 0 }, now: { dealer } }] });
  phone.tap("4 2 3 3 8").sync();
  second.tap("4 2 3 3 8").sync().asks("Ben bids");
  assert.deepEqual(table.totals, [71, 50]);
});

test("undoing a hand that another phone also entered says that it stands", () => {
  const [phone, second] = twoPhones();
  second.tap("4 2 3 3 9 Undo");
  phone.tap("4 2 3 3 9").sync();
  second.sync().says("Nothing was undone: another phone had entered the same.").shows(72, -50);
});

test("Undo takes back a later change before a half-entered bid", () => {
  const [phone, second, table] = twoPhones();
  phone.tap("4 2 3 3 9 4 2 2 3 6 2").sync();
  second.sync().delete(1).sync();
  phone.sync().shows(51, 61).asks("Di bids").tap("Undo").shows(123, 11).asks("Di bids").sync();
  table.amend({ rules: { ...table.game.rules, set_cost: "none" } });
  phone.sync().tap("Undo").says("Took back").shows(123, 11).asks("Di bids");
});

test("a change is told though hands have followed it, until it has been read", () => {
  const [phone, second] = twoPhones({ hands: [X] });
  enter(phone.row(1).tap("8"), Y, Z).sync();
  second.sync().says("Saved the correction to hand 1.");
  assert.equal(second.do("read").screen.notice.text, "");
  assert.equal(phone.screen.notice.text, "");
});

test("a dispute that only the server sees waits for the player", () => {
  const [phone] = twoPhones();
  const [{ id }] = phone.tap("4 2 3 3").kept.outbox;
  const answers = [{ id, status: "disputed", cause: "it differs" }];
  phone.do("answered", { answers, game: phone.table.snapshot, head: { version: 0 } });
  phone.asks("Not saved: it differs.").choose("Try again").sync().asks("Tricks for Ana & Cy");
});

test("the connection is told beside another game's dispute", () => {
  const [, second] = parted([Y], [Z]);
  second.do("opened", { uid: "h", key: "h", heard: { ...second.table.snapshot, uid: "h" } });
  assert.deepEqual(second.screenOn("h", { h: "No connection." }).trouble, {
    text: "No connection. 1 hand is safe on this phone. Another game on this phone needs your choice.",
    disputed: "g",
  });
});

test("as many alike hands are lined up as can be, and not just the first that match", () => {
  const theirs = [SLIP, Y, "1+1 7, 1+1 6", Z, W];
  const [, second, table] = parted(theirs, [Z, W, SLIP]);
  second.choose("Keep theirs").sync();
  assert.deepEqual(table.sheet, [X, ...theirs, SLIP]);
});

test("their ruling on the hand in play goes to the hand of mine that has those bids", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  enter(phone, "3+3 -, 4+1 -").form("renege", 2, 0, 1, false).sync();
  enter(second, Y, Z).sync();
  assert.deepEqual(
    table.game.hands.map(([first]) => first.penalty_tricks),
    [0, 0, 1],
  );
});

test("my misdeal after a hand that was in dispute throws in their bids too", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  enter(phone, SLIP, "1+1 -, 1+1 -").sync();
  enter(second, Y).form("misdeal", false).sync().choose("Use mine").sync();
  assert.deepEqual([table.game.in_play, table.game.misdeals], [[], [4]]);
});

test("a hand of mine does not slip under their stop with the choice on an earlier one", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  enter(phone, SLIP).form("stop", "leader").sync();
  enter(second, Y, Z).sync().choose("Use mine").sync();
  assert.deepEqual(table.sheet, [X, Y]);
  second.asks("Another phone stopped the game before hand 3");
});

test("my stop does not land after hands of theirs that I never saw", () => {
  const [phone, second, table] = twoPhones({ hands: [X] });
  enter(phone, SLIP, Z).sync();
  enter(second, Y).form("stop", "leader").sync().choose("Use mine").sync();
  second.asks("Another phone has the game’s end differently");
  assert.equal(table.game.stopped, null);
});

test("in a second question, Undo takes back the choice and then only my own hands", () => {
  const [, second, table] = parted([SLIP, Z, X], [Y, Z, W]);
  second.choose("Use mine").sync().asks("Another phone has hand 4 differently");
  second.tap("Undo").sync().asks("Another phone has hand 2 differently");
  second.tap("Undo").sync();
  assert.deepEqual(headings(second).at(-1), ["Hand 4", "No such hand"]);
  assert.deepEqual(table.sheet, [X, SLIP, Z, X]);
});

test("Undo in a dispute leaves the rematch that waits behind it", () => {
  const [phone, second] = twoPhones({ win_score: 50 });
  enter(phone, X).sync();
  const { rules, sides } = enter(second, Y).game;
  second.do("start", { id: "next", key: "next", game: { rules, sides } });
  second.do("answered", { game: second.table.snapshot, head: { version: 0 } }).tap("Undo");
  assert.deepEqual(
    second.kept.outbox.map(({ type }) => type),
    ["start"],
  );
});

for (const [theirs, mine] of [
  [[Y, "3+3 -, 4+1 -"], [Z]],
  [[Z], [Y, "3+3 -, 4+1 -"]],
]) {
  test(`both were played leaves no bids in play for a hand that it took: ${theirs}`, () => {
    const [, second, table] = parted(theirs, mine);
    second.choose("Both were played").sync();
    assert.deepEqual([table.sheet.length, table.game.in_play], [3, []]);
  });
}

for (const [choice, left] of [
  ["Discard mine", 0],
  ["Try again", 2],
]) {
  test(`after a refusal, ${choice} leaves ${left} commands to send`, () => {
    const [phone] = twoPhones();
    const [{ id }] = phone.tap("4 2 3 3 9").kept.outbox;
    phone.do("answered", { answers: [{ id, status: "refused", cause: "no" }] }).choose(choice);
    assert.deepEqual([phone.kept.outbox.length, phone.screen.dispute], [left, null]);
  });
}

for (const [choice, theirs, adjusted] of [
  ["Keep theirs", [Y, Z], [0, 0, 50]],
  ["Both were played", [Y], [0, 0, 50]],
  ["Use mine", [Y], [0, 50]],
]) {
  test(`a ruling that landed on their hand stays with mine, once: ${choice}`, () => {
    const [phone, second, table] = twoPhones({ hands: [X] });
    enter(phone, ...theirs).sync();
    enter(second.form("adjustment", 2, 0, 50, ""), Z)
      .sync()
      .choose(choice)
      .sync();
    assert.deepEqual(
      table.game.hands.map(([first]) => first.adjust),
      adjusted,
    );
  });
}
