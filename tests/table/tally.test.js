import assert from "node:assert/strict";
import test from "node:test";
import { score } from "../../static/js/scoring/scorecard.js";
import { shortNames } from "../../static/js/table/state/names.js";
import { tallyOf } from "../../static/js/table/state/tally.js";
import { callOuts } from "../../static/js/words/wording.js";
import { gameOf } from "../phones.js";

const sidesOf = (game) => tallyOf(score(gameOf(game)), false).sides;

test("the tally counts only what the rules count, and warns near a limit", () => {
  for (const [game, expected] of [
    [{ preset: "books" }, "0 sandbags"],
    [{ bags: [7] }, "7 bags"],
    [{ bags: [8] }, "8 bags!"],
    [{ hands: ["7 7, 6 6"], bags: [9], win_score: 50 }, ""],
    [{ hands: ["4 7, 6 6"], bag_limit: null }, "3 bags"],
    [{ hands: ["4 7, 6 6"], preset: "tournament" }, ""],
    [
      { hands: ["7 6, 7 7"], preset: "new-york", sets_in_all: 3 },
      "1 of 2 sets in a row!, 1 of 3 sets",
    ],
  ]) {
    const counts = sidesOf(game)[0].counts.map(({ text, warn }) => (warn ? `${text}!` : text));
    assert.equal(counts.join(", "), expected);
  }
});

test("at the end the winner is first, and the rest follow by score", () => {
  const places = (game) => sidesOf(game).map(({ title, place }) => `${place} ${title}`);
  const solo = { players: ["Ana", "Ben", "Cy"], sides: 3, hands: ["4 4, 7 7, 6 6"], win_score: 70 };
  assert.deepEqual(places(solo), ["3 Ana", "1 Ben wins", "2 Cy"]);
  const outOnSets = { hands: ["7 6, 7 7"], start: [600], sets_to_lose: 1 };
  assert.deepEqual(places(outOnSets), ["2 Ana & Cy", "1 Ben & Di win"]);
});

test("a name of twelve letters is whole, and a longer one is cut by itself", () => {
  const players = ["Christopher", "Bartholomew", "Mary-Frances", "Wolfeschlegel"];
  const titles = sidesOf({ players }).map((side) => side.title);
  assert.deepEqual(titles, ["Christopher & Mary-Frances", "Bartholomew & Wolfeschleg…"]);
});

test("long names that start alike stay apart", () => {
  for (const [names, short] of [
    [["Sixteen letters!", "The Mighty Spades"], "Sixteen letters!|The Mighty Spad…"],
    [["The Mighty Spades A", "The Mighty Spades B"], "The Mighty Spades A|The Mighty Spades B"],
    [["ש".repeat(17)], `\u2068${"ש".repeat(15)}…\u2069`],
  ]) {
    assert.equal(shortNames(names, 16).join("|"), short);
  }
});

test("sets, nils, Bostons and bag penalties are news", () => {
  for (const [played, game, expected] of [
    ["7 7, 6 6", {}, ""],
    ["4+nil 4+0, nil+9 1+8", {}, "Cy made nil. Ben failed nil. Ben & Di are set."],
    ["4 7, 6 6", { bags: [9] }, "Bag penalty for Ana & Cy: −100."],
    ["7 6, 6 7", { players: ["Ana", "Ben"] }, "Ana is set."],
    ["7 6, 6 7", { players: ["", "", "", ""] }, "A set for Us."],
    ["4 7, 6 6", { bags: [4], preset: "books" }, "Sandbag penalty for Ana & Cy: −100."],
    ["8 13, 4 0", {}, "A Boston for Ana & Cy!"],
    ["8 13, 4 0", { set_at_bags: 3 }, "A Boston for Ana & Cy! Ana & Cy are set."],
  ]) {
    assert.equal(callOuts(score(gameOf({ ...game, hands: [played] }))), expected);
  }
});
