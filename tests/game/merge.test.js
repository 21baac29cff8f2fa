// The merge alone. The results are model-labelled, from the rules in docs/architecture.md.
import assert from "node:assert/strict";
import test from "node:test";
import { merge } from "../../static/js/game/merge.js";
import * as moves from "../../static/js/game/moves.js";
import { blankSlot, withSlots } from "../../static/js/game/slots.js";
import { BLANK_ENTRY } from "../../static/js/scoring/game.js";
import { EIGHT, gameOf } from "../phones.js";

const LETTERS = "ABCDE";
const START = gameOf({ win_score: null, lose_score: null });
const IN_PLAY_ID = 99;

/** `A` is a hand and `a` its bids alone. `A2` has other tricks, `A!` a renege, and `A′` a bid that
 * was corrected from its row. Hands were played in the order of their letters. */
function slotFor(name, id) {
  const index = LETTERS.indexOf(name[0].toUpperCase());
  const isFinished = LETTERS.includes(name[0]);
  const won = 5 + Number(name.match(/\d/)?.[0] ?? 1);
  const bids = [index + 1, name.includes("′") ? 4 : 2];
  const penalty_tricks = name.includes("!") ? 3 : 0;
  const hand = [
    { ...BLANK_ENTRY, bids, tricks: isFinished ? [won] : [], penalty_tricks },
    { ...BLANK_ENTRY, bids: [3, 3], tricks: isFinished ? [13 - won] : [] },
  ];
  const finishedAt = new Date(EIGHT + 60_000 * index).toISOString();
  return { ...blankSlot(START, isFinished ? id : IN_PLAY_ID), hand, finishedAt };
}

/** A hand of the base keeps its id if it is unchanged, or if `corrects` says that it was changed
 * from its row. Any other hand has an id that only this phone uses. */
function sheet(text, base = text, phone = 0, corrects = true) {
  const names = text.split(" ");
  const inBase = base === "?" ? ["A"] : base.split(" ");
  const slots = names.map((name, place) => {
    const isFirst = names.findIndex((each) => each[0] === name[0]) === place;
    const isCorrected =
      (corrects || name.includes("′")) && inBase.some((each) => each[0] === name[0]);
    const keepsId = isFirst && (inBase.includes(name) || isCorrected);
    return slotFor(name, keepsId ? LETTERS.indexOf(name[0]) + 1 : phone + place);
  });
  const isInPlay = /[a-z]!?$/.test(text);
  return withSlots(START, isInPlay ? slots : [...slots, blankSlot(START, IN_PLAY_ID)]);
}

function letters(game) {
  const names = [...game.hands, game.in_play].flatMap(([us]) => {
    if (!us) return [];
    const letter = LETTERS[us.bids[0] - 1];
    const marks = [
      us.bids[1] === 4 && "′",
      us.tricks[0] > 6 && us.tricks[0] - 5,
      us.penalty_tricks && "!",
    ];
    return [us.tricks.length ? letter : letter.toLowerCase(), ...marks.filter(Boolean)].join("");
  });
  return names.join(" ");
}

// The base, theirs and mine. Then Keep theirs, Use mine and Both were played, or the one result.
// A base of "?" is one that the server does not know.
const CASES = [
  ["A", "A B", "A", "A B"],
  ["A", "A B", "A B", "A B"],
  ["A", "A B", "A B C", "A B C"],
  ["A", "A B", "A b", "A B"],
  ["A", "A B!", "A B c", "A B! c"],
  ["A b", "A b!", "A B", "A B!"],
  ["A B", "A2 B", "A B C", "A2 B C"],
  ["A B", "A2 B", "A B!", "A2 B!"],
  ["A B", "A B2", "A B!", "A B2!"],
  ["A B", "B", "A B C", "B / A B C"],
  ["A B", "A C", "A B C", "A C / A B C"],
  ["A C", "A B C", "A C! D", "A B C / A C! D / A B C D"],
  ["A", "A B", "A B2", "A B / A B2"],
  ["A b", "A B", "A B2", "A B / A B2"],
  ["A", "A B", "A B2 C", "A B C / A B2 C"],
  ["A", "A C", "A B C", "A C / A B C"],
  ["A", "A B C", "A C D", "A B C / A C D / A B C D"],
  ["A", "A B D", "A C D", "A B D / A C D / A B C D"],
  ["A", "A B C E", "A C D E", "A B C E / A C D E / A B C D E"],
  ["A", "A C", "A B", "A C / A B / A B C"],
  ["A", "A C2", "A B C", "A C2 / A B C"],
  ["A", "A b", "A c", "A b / A c"],
  ["A", "A B", "A c", "A B / A c"],
  ["A", "A c", "A B", "A c / A B"],
  ["A B", "A2 B C", "A3 B", "A2 B C / A3 B C"],
  ["A B", "B", "A2 B C", "B / A2 B C"],
  ["A b", "A", "A B", "A / A B"],
  ["A B", "A b", "A B C", "A b / A B C"],
  ["A B", "A B2", "A B C", "A B2 C"],
  ["?", "A B C", "A2 B C D", "A B C / A2 B C D"],
  ["?", "A B C", "A C", "A B C / A C"],
  ["?", "A D", "A B C", "A D / A B C / A B C D"],
  ["A B", "A B2", "A B3", "A B2 / A B3"],
  ["A B", "A B2", "A B2", "A B2"],
  ["A b", "A", "A b!", "A / A b!"],
  ["A b", "A c", "A b!", "A c / A b!"],
  ["A B", "A", "A B C", "A / A B C"],
  ["A B", "A b", "A B C D", "A b / A B C D"],
  ["A", "A B", "A B B", "A B B"],
  ["A", "A B!", "A B!", "A B!"],
  ["A B", "A′ B", "A B C", "A′ B C"],
  ["A B", "A′ B", "A2 B c", "A′2 B c"],
  ["?", "A B", "A′ B C", "A B / A′ B C"],
];

for (const [base, theirs, mine, results] of CASES) {
  test(`from ${base}, theirs ${theirs} and mine ${mine} give ${results}`, () => {
    const from = base === "?" ? undefined : sheet(base);
    // It holds whether each phone corrected a hand from its row, or entered it again.
    for (const ways of [0, 1, 2, 3]) {
      const found = merge(
        from,
        sheet(mine, base, 200, ways & 1),
        sheet(theirs, base, 300, ways & 2),
      );
      assert.equal(found.map(({ game }) => letters(game)).join(" / "), results);
      for (const { game } of found) assert.equal(new Set(game.deals).size, game.hands.length + 1);
    }
  });
}

const BASE = sheet("A", "A", 0);
const AB = sheet("A B", "A", 200);
const withRules = (game, rules) => ({ ...game, rules: { ...game.rules, ...rules } });
const results = (mine, theirs, base = BASE) => merge(base, mine, theirs).map(({ game }) => game);

test("each rule, name and setting takes whichever sheet changed it", () => {
  const named = (game, seat, name) => {
    const sides = structuredClone(game.sides);
    sides[0].players[seat] = name;
    return { ...game, sides };
  };
  const mine = withRules(named(BASE, 0, "Ann"), { nil_win: 60 });
  const theirs = withRules(named(BASE, 1, "Cyd"), { win_score: 400 });
  const [{ rules, sides }, other] = results(mine, theirs);
  assert.deepEqual(
    [rules.nil_win, rules.win_score, sides[0].players, other],
    [60, 400, ["Ann", "Cyd"], undefined],
  );
  const both = results(mine, withRules(BASE, { nil_win: 50 }));
  assert.deepEqual(
    both.map((game) => game.rules.nil_win),
    [50, 60],
  );
});

for (const [what, end] of Object.entries({
  "a stop": (game) => moves.stopGame(game, "leader"),
  "a last hand": (game) => moves.callLastHand(game, true),
  "a rule": (game) => withRules(game, { hand_limit: 2 }),
})) {
  test(`${what} that would end the game on a hand that its author never saw is asked about`, () => {
    const states = (game) => [letters(game), game.stopped, game.last_hand, game.rules.hand_limit];
    const [, ...ended] = states(end(BASE));
    const ways = [
      ["A B", null, null, null],
      ["A B", ...ended],
    ];
    assert.deepEqual(results(end(BASE), AB).map(states), ways);
    assert.deepEqual(results(AB, end(BASE)).map(states), ways.reverse());
    assert.equal(results(end(sheet("A B", "A", 300)), AB).length, 1);
  });
}

test("a stop needs no question over bids alone", () => {
  assert.deepEqual(
    results(sheet("A b", "A", 200), moves.stopGame(BASE, "draw")).map((game) => game.stopped),
    ["draw"],
  );
});

test("a last hand that was called on a sheet that has since lost a hand is asked about", () => {
  const base = sheet("A B", "A B", 0);
  const found = results(moves.deleteHand(base, 1), moves.callLastHand(base, true), base);
  assert.deepEqual(
    found.map((game) => `${letters(game)}, ${game.last_hand}`),
    ["A B, 3", "B, null"],
  );
});

test("a result that cannot be scored is that phone's game, whole", () => {
  const mine = structuredClone(AB);
  mine.hands[1][0] = { ...BLANK_ENTRY, bids: ["nil", 4], tricks: [0, 6] };
  const theirs = withRules(BASE, { nil_win: null });
  assert.deepEqual(results(mine, theirs), [theirs, mine]);
});

test("misdeals take the larger count and the dealer follows the hands, with no question", () => {
  const twice = moves.callMisdeal(moves.callMisdeal(BASE, true), false);
  const [game, other] = results(
    moves.finishHand(moves.callMisdeal(BASE, false), AB.hands[1], { at: EIGHT, freshId: 7 }),
    twice,
  );
  assert.deepEqual(
    [game.misdeals, game.dealer, other],
    [[game.deals[1], game.deals[1]], 2, undefined],
  );
  assert.deepEqual(
    results(moves.removeMisdeal(twice, 2), moves.addRenege(twice, 1, 0, 3), twice)[0].misdeals
      .length,
    1,
  );
});

test("a hand that both phones have keeps the server's id", () => {
  const theirs = sheet("A B C", "A", 300);
  assert.deepEqual(results(sheet("A B C", "A", 200), theirs)[0].deals, theirs.deals);
});

test("a nil that one phone puts in does not meet tricks that lack its bidder's own", () => {
  const withNil = (tricks) => moves.setRuling(BASE, 1, 0, { bids: ["nil", 3], tricks });
  const base = moves.setRuling(BASE, 1, 0, { tricks: [0, 6] });
  const found = results(withNil([0, 6]), moves.setRuling(BASE, 1, 0, { tricks: [6] }), base);
  assert.deepEqual(
    found.map((game) => game.hands[0][0].tricks),
    [[6], [0, 6]],
  );
});

test("Both were played keeps bids that are still in play, unless the other phone finished them", () => {
  const both = (theirs, mine) =>
    letters(results(sheet(mine, "A", 200), sheet(theirs, "A", 300))[2]);
  assert.deepEqual([both("A B", "A C d"), both("A B d", "A C D")], ["A B C d", "A B C D"]);
});
