// The simulation, round a server that only stores. test_simulation.py runs it on the real one.
import assert from "node:assert/strict";
import test from "node:test";
import { Table } from "./phones.js";
import { simulate } from "./simulation.js";

let table;
let restore;
let games = 0;

const server = {
  begin() {
    table = new Table({ win_score: null, lose_score: null });
    return { ...table.heard, uid: `g${++games}` };
  },
  request({ url, body }) {
    const { id, revision = url.split("revision=")[1], game } = JSON.parse(body ?? "{}");
    const { format, ...stored } = game ?? {};
    return {
      status: 200,
      body: JSON.stringify(table.answer(revision, id && { id, game: stored })),
    };
  },
  restart() {},
  backUp() {
    restore = table.backUp();
  },
  restore: () => restore(),
};

test("nothing is lost, doubled or changed unseen", async () => {
  const tally = await simulate(server, ...process.env.SEEDS.split(" ").map(Number));
  const kinds =
    "hand,slip,undo,correction,deletion,ruling,stop,restore,chose theirs,chose mine,chose both";
  assert.deepEqual(
    kinds.split(",").filter((kind) => !tally[kind]),
    [],
  );
});
