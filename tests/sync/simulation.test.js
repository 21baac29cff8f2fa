// The simulation, round a server that only stores. test_simulation.py runs it on the real one.
import assert from "node:assert/strict";
import test from "node:test";
import { Table } from "../phones.js";
import { simulate } from "./simulation.js";

/** The night's games. Each has one link, which is its index. */
let tables;
let backups;

function reply(table, answer) {
  const key = `${tables.indexOf(table)}`;
  const { snapshot, ...rest } = answer;
  return {
    status: 200,
    body: JSON.stringify({ snapshot: { ...snapshot, uid: key, key }, ...rest }),
  };
}

const server = {
  begin() {
    tables = [new Table({ win_score: null, lose_score: null })];
    return { ...tables[0].snapshot, uid: "0", key: "0" };
  },
  request({ url, body }) {
    const [, index, action] = url.match(/score\/(\d+)\/(\w+)/);
    const { id, revision = url.split("revision=")[1], game } = JSON.parse(body ?? "{}");
    const { format, ...stored } = game ?? {};
    if (action !== "rematch") {
      assert.ok(!id || stored.id === tables[index].game.id, "a save cannot change a game's id");
      return reply(tables[index], tables[index].answer(revision, id && { id, game: stored }));
    }
    const revisions = [{ id: stored.id, game: stored }];
    tables[+index + 1] ??= Object.assign(new Table(), { revisions });
    return reply(tables[+index + 1], { snapshot: tables[+index + 1].snapshot, knows: true });
  },
  restart() {},
  backUp() {
    backups = tables.map((table) => table.backUp());
  },
  restore() {
    for (const restore of backups) restore();
  },
};

const KINDS = [
  ...["hand", "nil", "equal bids", "same hand", "phantom", "renege", "rules", "rematch", "restore"],
  ...["undo", "deletion", "correction", "chose theirs", "chose mine", "chose both"],
];

test("every phone ends with the hands that were played, in order", async () => {
  const tally = await simulate(server, ...process.env.SEEDS.split(" ").map(Number));
  assert.deepEqual(
    KINDS.filter((kind) => !tally[kind]),
    [],
  );
});
