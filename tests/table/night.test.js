// The night on a phone: its tally with games yet to be sent, and the next game's seats.
import assert from "node:assert/strict";
import { test } from "node:test";
import { players } from "../../static/js/scoring/game.js";
import { stop } from "../../static/js/scoring/incidents.js";
import { rematch } from "../../static/js/scoring/play.js";
import { viewOf } from "../../static/js/table/state/outbox.js";
import { picked, seated, seatsOffer, seatsShown } from "../../static/js/table/state/seats.js";
import { followsOn, tonightOf } from "../../static/js/table/state/tonight.js";
import { hand, Table } from "./phones.js";

const WON = ["7 7, 6 6", "6 6, 7 7"];
const ENDS = "2026-12-19T08:00:00Z";

/** A game as the server lists it. */
const told = (uid, place, names, winner, more) => ({
  ...{ uid, key: uid === "g" ? "key" : uid, place, version: 0, hands: 1, winner },
  ...{ names, players: names.map((name) => name.split(" & ")), totals: [70, 60] },
  ...{ is_over: winner !== null, is_dated: false, ...more },
});
const THIS = told("g", 1, ["Ana & Cy", "Ben & Di"], 0);
const EARLIER = told("a", 0, ["Eli & Flo", "Gus & Hal"], 0);

/** A phone on game "g", which Ana & Cy have won. */
function atTheEnd(night = { games: [EARLIER, THIS] }, game = {}) {
  const table = new Table({ hands: [WON[0]], facts: { stopped: "leader" }, ...game });
  const heard = { ...table.snapshot, night: { names: [], ends: ENDS, latest: null, ...night } };
  return table.phone().do("opened", { key: "key", holder: true, heard });
}

const gameIn = (phone, uid) => viewOf(phone.state.games[uid]).game;
const shown = (phone, uid = "g") => tonightOf(phone.state.games, phone.state.games[uid]);
const tally = (phone, uid) =>
  shown(phone, uid)
    .summary?.lines.map(({ who, wins }) => `${who} ${wins}`)
    .join("; ");

function playNext(phone, parent, uid, winner) {
  phone.do("start", { uid: parent, id: uid, key: uid, game: rematch(gameIn(phone, parent)) });
  const edit = { type: "edit", deal: 1, was: [], now: hand(WON[winner]) };
  phone.do("commands", { uid, commands: [edit] });
  return phone.do("commands", { uid, commands: [stop(gameIn(phone, uid), "leader")] });
}

test("games that are yet to be sent count, on each game's end screen", () => {
  const phone = playNext(playNext(atTheEnd(), "g", "h", 1), "h", "i", 1);
  for (const uid of ["g", "h", "i"]) {
    assert.equal(tally(phone, uid), "Ben & Di 2; Eli & Flo 1; Ana & Cy 1; Gus & Hal 0");
  }
});

test("an unsent correction to an earlier game counts", () => {
  const phone = playNext(atTheEnd(), "g", "h", 1);
  const edit = { type: "edit", deal: 1, was: hand(WON[0]), now: hand(WON[1]) };
  phone.do("commands", { commands: [edit] });
  assert.equal(tally(phone, "h"), "Ben & Di 2; Eli & Flo 1; Gus & Hal, Ana & Cy 0");
});

test("a rematch that joined another phone's counts once", () => {
  const phone = playNext(playNext(atTheEnd(), "g", "h", 1), "h", "i", 1);
  phone.do("answered", { answers: [{ id: "h", status: "already", game: { uid: "x", key: "x" } }] });
  assert.equal(tally(phone, "i"), "Ben & Di 2; Eli & Flo 1; Ana & Cy 1; Gus & Hal 0");
});

test("a rematch on another day begins a night of its own", () => {
  const phone = atTheEnd();
  phone.table.time = Date.parse(ENDS);
  playNext(phone, "g", "h", 1);
  assert.equal(tally(phone, "h"), undefined);
  assert.equal(tally(phone), "Eli & Flo 1; Ana & Cy 1; Gus & Hal, Ben & Di 0");
});

test("a snapshot with no list of games gives a tally only where that is whole", () => {
  const first = atTheEnd({ wins: [0, 0, 0, 0], previous: null });
  assert.equal(tally(playNext(first, "g", "h", 0), "h"), "Ana & Cy 2; Ben & Di 0");
  const later = atTheEnd({ wins: [1, 0, 1, 0], previous: { uid: "a", key: "a" } });
  assert.deepEqual(shown(playNext(later, "g", "h", 0), "h"), { summary: null, other: null });
});

test("a refused rematch says why on the game before it", () => {
  const phone = playNext(atTheEnd(), "g", "h", 1);
  phone.do("answered", { answers: [{ id: "h", status: "refused", cause: "the night is full" }] });
  phone.says("The night is full.");
});

test("a rematch that was taken back is no way on", () => {
  const next = told("h", 2, THIS.names, null);
  const phone = atTheEnd({ games: [THIS, next], latest: { uid: "h", key: "h" } });
  assert.equal(shown(phone).other.label, "Go to the game in play");
  phone.do("start", { id: "h", key: "h", game: rematch(phone.game) }).do("withdraw", { of: "h" });
  assert.equal(shown(phone).other, null);
});

test("only a watcher is taken from a game that has not ended", () => {
  const games = [{}, { facts: {} }, { facts: {}, hands: [] }].map((g) => atTheEnd({}, g).kept);
  const follows = (isNews, isWatching) => games.map((kept) => followsOn(kept, isNews, isWatching));
  assert.deepEqual(follows(true, false), [true, false, false]);
  assert.deepEqual(follows(true, true), [true, true, true]);
  assert.deepEqual(follows(false, true), [false, false, true]);
});

const offerOn = (phone, isSwap) => seatsOffer(phone.state.games, phone.kept, isSwap);

test("partners swap though a name is blank", () => {
  const offer = offerOn(atTheEnd({}, { players: ["Ana", "Ben", "Cy", ""] }), true);
  assert.deepEqual(players(offer.next), ["Ana", "Cy", "", "Ben"]);
  const labels = offer.pairings.map(({ label }) => label);
  assert.deepEqual(labels, ["Ana & North v Cy & Ben", "Ana & Ben v Cy & East"]);
});

test("challengers are picked from the known names, and sit in the losers' chairs", () => {
  const facts = { stopped: "leader", clockwise: [0, 3, 2, 1], dealer: 3 };
  const offer = offerOn(atTheEnd(undefined, { facts }), false);
  const pick = (names, name) => picked(offer, names, name);
  const names = ["Eli", "Ben", "Flo", "eli", "Gus"].reduce(pick, players(offer.next));
  const form = seatsShown(offer, seated(offer, names, ["", ""]), ["ELI", "Ivy", "ana"]);
  assert.equal(form.clockwise, "Clockwise: Ana, Ben, Cy, Gus. Ben deals.");
  const chips = form.chips.map(({ name, isSeated }) => (isSeated ? `[${name}]` : name));
  assert.equal(chips.join(" "), "Eli Flo [Gus] Hal Ivy [Ben] Di");
  const twice = seatsShown(offer, seated(offer, ["Ana", " ana", "", ""], ["", ""]), []);
  assert.deepEqual(twice.faults.map(Boolean), [false, true, false, false]);
});
