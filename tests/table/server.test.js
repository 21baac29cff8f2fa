// What the server says of a game, beyond its answers to commands.
import assert from "node:assert/strict";
import test from "node:test";
import { phoneAt } from "./phones.js";

test("a game that is gone takes no hands", () => {
  const phone = phoneAt().do("gone", { cause: "It was deleted." }).do("key", { key: 4 });
  assert.deepEqual([phone.screen.part, phone.kept.draft], ["gone", undefined]);
});

test("a replaced link forgets its game, unless hands are waiting", () => {
  const replaced = { cause: "It was replaced.", isReplaced: true };
  assert.equal(phoneAt().do("gone", replaced).kept.heard, null);
  phoneAt().tap("4 2 3 3 9").do("gone", replaced).shows(72, -50);
});

test("a page that is older than what the phone has heard does not wind it back", () => {
  const phone = phoneAt();
  const heard = phone.table.snapshot;
  phone.tap("4 2 3 3 9").sync().do("opened", { key: "key", heard }).shows(72, -50);
});

test("a server that has gone back is offered the hands that it lacks", () => {
  const phone = phoneAt();
  const backup = phone.table.ledger;
  phone.tap("4 2 3 3 9").sync().table.ledger = backup;
  phone.sync().says("This phone has 1 hand that it lacks.").choose("Put them back").sync();
  assert.deepEqual(phone.table.totals, [72, -50]);
});
