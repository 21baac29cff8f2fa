// The merge alone. The results are model-labelled, from the rules in docs/architecture.md.
import assert from "node:assert/strict";
import test from "node:test";
import { blankDeal, withDeals } from "../../static/js/game/deals.js";
import { choices } from "../../static/js/game/merge.js";
import * as moves from "../../static/js/game/moves.js";
import { BLANK_ENTRY } from "../../static/js/scoring/game.js";
import { EIGHT, gameOf } from "./phones.js";

const LETTERS = "ABCDE";
const START = gameOf({ win_score: null, lose_score: null });

/** `A` is a hand and `a` its bids alone. `A2` has other tricks, and `A!` a renege. Hands were played
 * in the order of their letters. Only one that the base has finished shares its id. */
function sheet(text, base, phone) {
  const known = base
    .split(" ")
    .filter((each) => /^[A-Z]/.test(each))
    .map((each) => each[0]);
  let fresh = 0;
  const nextId = () => (fresh++ ? phone + fresh : 99);
  const deals = text.split(" ").map((name) => {
    const index = LETTERS.indexOf(name[0].toUpperCase());
    const won = 5 + Number(name.match(/\d/)?.[0] ?? 1);
    const tricks = /^[A-Z]/.test(name) ? [[won], [13 - won]] : [[], []];
    const hand = [
      {
        ...BLANK_ENTRY,
        bids: [index + 1, 2],
        tricks: tricks[0],
        penalty_tricks: name.includes("!") ? 3 : 0,
      },
      { ...BLANK_ENTRY, bids: [3, 3], tricks: tricks[1] },
    ];
    const isOld = known.includes(LETTERS[index]);
    const isPutIn = known.some((each) => text.lastIndexOf(each) > text.indexOf(name));
    const id = isOld || isPutIn ? index + 1 : nextId();
    return { ...blankDeal(START, id), hand, at: new Date(EIGHT + 60_000 * index).toISOString() };
  });
  const isInPlay = /[a-z]!?$/.test(text);
  return withDeals(START, isInPlay ? deals : [...deals, blankDeal(START, nextId())]);
}

function letters(game) {
  const names = [...game.hands, game.in_play].flatMap(([us]) => {
    if (!us) return [];
    const letter = LETTERS[us.bids[0] - 1];
    const name = us.tricks.length
      ? letter + (us.tricks[0] > 6 ? us.tricks[0] - 5 : "")
      : letter.toLowerCase();
    return name + (us.penalty_tricks ? "!" : "");
  });
  return names.join(" ");
}

// The base, theirs and mine. Then Keep theirs, Use mine and Both were played, or the one result.
for (const [base, theirs, mine, results] of [
  ["A", "A B", "A", "A B"],
  ["A", "A B", "A B", "A B"],
  ["A", "A B", "A B C", "A B C"],
  ["A", "A B", "A b", "A B"],
  ["A", "A B!", "A B c", "A B! c"],
  ["A b", "A b!", "A B", "A B!"],
  ["A B", "A2 B", "A B C", "A2 B C"],
  ["A B", "A2 B", "A B!", "A2 B!"],
  ["A B", "A B2", "A B!", "A B2!"],
  ["A B", "B", "A B C", "B C"],
  ["A B", "A C", "A B C", "A C"],
  ["A C", "A B C", "A C! D", "A B C! D"],
  ["A", "A B", "A B2", "A B / A B2 / A B B2"],
  ["A b", "A B", "A B2", "A B / A B2 / A B B2"],
  ["A", "A B", "A B2 C", "A B C / A B2 C / A B B2 C"],
  ["A", "A C", "A B C", "A C / A B C"],
  ["A", "A B C", "A C D", "A B C D / A C D"],
  ["A", "A B D", "A C D", "A B D / A C D / A B C D"],
  ["A", "A B C E", "A C D E", "A B C E / A C D E / A B C D E"],
  ["A", "A C", "A B", "A C / A B / A B C"],
  ["A", "A C2", "A B C", "A C2 / A B C / A B C2 C"],
  ["A", "A b", "A c", "A b / A c"],
  ["A", "A B", "A c", "A B / A c / A B c"],
  ["A", "A c", "A B", "A c / A B / A B c"],
  ["A B", "A2 B C", "A3 B", "A2 B C / A3 B C"],
  ["A B", "B", "A2 B C", "B C / A2 B C"],
  ["A b", "A", "A B", "A B"],
  ["A B", "A b", "A B C", "A b / A B C"],
  ["A B", "A B2", "A B C", "A B2 C"],
  ["?", "A B C", "A2 B C D", "A B C / A2 B C D"],
  ["?", "A B C", "A C", "A B C / A C"],
  ["?", "A D", "A B C", "A D / A B C / A B C D"],
  ["A", "A B", "A B2 b", "A B b / A B2 b / A B B2 b"],
  ["A b", "A b", "A C", "A C"],
  ["A C", "A B C", "A C B", "A B C / A C B / A B C B"],
  ["A b", "A c", "A B", "A c / A B / A B c"],
  ["A b!", "A b", "A B!", "A B"],
  ["A B", "A b", "A B!", "A b!"],
  ["A B C", "A b", "A B C2", "A b / A B C2"],
  ["A B", "A C", "A B2", "A C / A B2 C"],
  ["?", "A! B", "A B C", "A! B / A B C"],
  ["?", "A B", "A B", "A B"],
]) {
  test(`from ${base}, theirs ${theirs} and mine ${mine} give ${results}`, () => {
    const from = base === "?" ? undefined : sheet(base, base, 0);
    const found = choices(from, sheet(mine, base, 200), sheet(theirs, base, 300));
    assert.equal(found.map(({ game }) => letters(game)).join(" / "), results);
    for (const { game } of found) assert.equal(new Set(game.deals).size, game.hands.length + 1);
  });
}

const BASE = sheet("A", "A", 0);
const AB = sheet("A B", "A", 200);
const withRules = (game, rules) => ({ ...game, rules: { ...game.rules, ...rules } });
const results = (mine, theirs, base = BASE) => choices(base, mine, theirs).map(({ game }) => game);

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
  "a stop": (game) => moves.stop(game, "leader"),
  "a last hand": (game) => moves.lastHand(game, true),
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
    results(sheet("A b", "A", 200), moves.stop(BASE, "draw")).map((game) => game.stopped),
    ["draw"],
  );
});

test("the last hand stays the same hand when an earlier one is deleted", () => {
  const base = sheet("A B", "A B", 0);
  const [game] = results(moves.withoutHand(base, 1), moves.lastHand(base, true), base);
  assert.deepEqual([letters(game), game.last_hand], ["B", 2]);
});

test("a result that cannot be scored is that phone's game, whole", () => {
  const mine = structuredClone(AB);
  mine.hands[1][0] = { ...BLANK_ENTRY, bids: ["nil", 4], tricks: [0, 6] };
  const theirs = withRules(BASE, { nil_win: null });
  assert.deepEqual(results(mine, theirs), [theirs, mine]);
});

test("misdeals take the larger count and the dealer follows the hands, with no question", () => {
  const twice = moves.misdeal(moves.misdeal(BASE, true), false);
  const [game, other] = results(
    moves.entered(moves.misdeal(BASE, false), AB.hands[1], { at: EIGHT, fresh: 7 }),
    twice,
  );
  assert.deepEqual(
    [game.misdeals, game.dealer, other],
    [[game.deals[1], game.deals[1]], 2, undefined],
  );
  assert.deepEqual(
    results(moves.withoutMisdeal(twice, 2), moves.renege(twice, 1, 0, 3), twice)[0].misdeals.length,
    1,
  );
});

test("a hand of mine takes a fresh id if theirs uses its own, and otherwise the server's", () => {
  const theirs = sheet("A C", "A", 300);
  assert.ok(!theirs.deals.includes(results(AB, theirs)[1].deals[1]));
  const same = sheet("A B C", "A", 300);
  assert.deepEqual(results(sheet("A B C", "A", 200), same)[0].deals, same.deals);
});
