// The simulation's first evening, many times over, with no server to wait for.
import assert from "node:assert/strict";
import test from "node:test";
import { Table } from "./phones.js";
import { Chance, oneIsRight } from "./players.js";

test("where one sheet is right, choosing it at each question ends in the truth", async () => {
  const tally = {};
  const [first, last] = process.env.SEEDS.split(" ").map(Number);
  for (let seed = first; seed <= last; seed += 1) {
    const table = new Table({ win_score: null, lose_score: null });
    const phones = [table.phone(), table.phone(), table.phone()];
    await oneIsRight(phones, new Chance(seed), tally).catch((error) => {
      error.message = `seed ${seed}: ${error.message}`;
      throw error;
    });
  }
  for (const what of ["Keep theirs", "Use mine", "Undo in a dispute", "told"]) {
    assert.ok(tally[what], `${what} never happened`);
  }
});
