// The night on a phone: its tally with games yet to be sent, and the next game's seats.
import assert from "node:assert/strict";
import { test } from "node:test";
import { beginGame, rematch, swaps, winnersStay } from "../../static/js/game/next-game.js";
import { biddingOrder, players, sideNames } from "../../static/js/scoring/game.js";
import {
  seatedGame,
  seatsOffer,
  seatsShown,
  withNamePicked,
} from "../../static/js/table/state/seats.js";
import { shouldFollowNight, tonightOf } from "../../static/js/table/state/tonight.js";
import { gameOf, Phone, Table } from "../phones.js";

const WON = ["7 7, 6 6", "6 6, 7 7"];
const US_AND_THEM = ["Ana & Cy", "Ben & Di"];

/** A game as the server lists it. */
const told = (uid, place, names, winner, more) => ({
  uid,
  key: uid,
  place,
  winner,
  names,
  players: names.map((name) => name.split(" & ")),
  totals: [70, 60],
  hands: 1,
  is_over: winner !== null,
  is_begun: true,
  ...more,
});
const THIS = told("g", 1, US_AND_THEM, 0);
const EARLIER = told("a", 0, ["Eli & Flo", "Gus & Hal"], 0);

/** A phone on game "g", which Ana & Cy have won. */
function atTheEnd(games = [EARLIER, THIS], game = {}) {
  const table = new Table({ hands: [WON[0]], holds: { stopped: "leader" }, ...game });
  table.night.games = games;
  return table.phone();
}

/** The rematch, played with no server. */
function playNext({ table, copy }, id, winner) {
  const next = new Phone(table);
  next.copy = beginGame(rematch(copy.mine), { id, key: id, parent: copy }, table.time);
  return next.enter(["4+3 7, 3+3 6", "3+3 6, 4+3 7"][winner]).move("stopGame", "leader");
}

const gamesOn = (...phones) => new Map(phones.map(({ copy }) => [copy.localId, copy]));
const shown = (phone, ...others) => tonightOf(gamesOn(phone, ...others), phone.copy);
const tally = (...phones) =>
  shown(...phones)
    .summary?.lines.map(({ who, wins }) => `${who} ${wins}`)
    .join("; ");

test("games that are yet to be sent count, on each game's end screen", () => {
  const g = atTheEnd();
  const h = playNext(g, "h", 1);
  const i = playNext(h, "i", 1);
  for (const each of [g, h, i])
    assert.equal(tally(each, g, h, i), "Ben & Di 2; Eli & Flo 1; Ana & Cy 1; Gus & Hal 0");
});

test("an unsent correction to an earlier game counts", () => {
  const g = atTheEnd();
  const h = playNext(g, "h", 1);
  g.row(1).tap("6");
  assert.equal(tally(h, g), "Ben & Di 2; Eli & Flo 1; Gus & Hal, Ana & Cy 0");
});

test("a rematch that joined another phone's counts once", () => {
  const g = atTheEnd();
  const h = playNext(g, "h", 1);
  const i = playNext(h, "i", 1);
  const night = { ...g.copy.about.night, games: [EARLIER, THIS, told("x", 2, US_AND_THEM, null)] };
  const snapshot = { uid: "x", key: "x", revision: "x", game: h.copy.sync.base.game, night };
  h.do("serverReplied", { snapshot, knows: true });
  assert.equal(tally(i, g, h), "Ben & Di 2; Eli & Flo 1; Ana & Cy 1; Gus & Hal 0");
});

test("a rematch on another day begins a night of its own", () => {
  const g = atTheEnd();
  g.table.time = Date.parse(g.copy.about.night.ends);
  const h = playNext(g, "h", 1);
  assert.equal(tally(h, g), undefined);
  assert.equal(tally(g, h), "Eli & Flo 1; Ana & Cy 1; Gus & Hal, Ben & Di 0");
});

test("a night's only game has no tally, and a dated result is no part of one", () => {
  assert.equal(tally(atTheEnd([{ ...THIS, place: 0 }])), undefined);
  assert.equal(tally(atTheEnd([{ ...EARLIER, is_dated: true }, THIS])), "Ana & Cy 1; Ben & Di 0");
});

test("a rematch that was taken back is no way on", () => {
  const g = atTheEnd();
  const h = playNext(g, "h", 0).tap("Undo");
  assert.equal(shown(g, h).other.label, "Go to the game in play");
  assert.equal(shown(g, h.do("withdraw", { backTo: "g" })).other, null);
});

test("a rival game is told of until this one is three hands ahead, and the livelier is the latest", () => {
  const rival = told("r", 1, EARLIER.names, null, { hands: 0, is_begun: false });
  const night = (hands) =>
    shown(atTheEnd([rival, THIS], { hands: Array(hands).fill(WON[0]), holds: {} }));
  assert.deepEqual([night(0).latest.uid, night(1).latest.uid], ["r", "g"]);
  assert.deepEqual(
    [night(2).other.label, night(3).other],
    ["Another phone started a different game", null],
  );
});

test("only the latest game is left for the next, and only a watcher leaves one that has not ended", () => {
  const games = [{}, { holds: {} }, { holds: {}, hands: [] }].map((g) => atTheEnd([], g).copy);
  const follows = (wasLatest, isWatching) =>
    games.map((copy) => shouldFollowNight(copy, wasLatest, isWatching));
  assert.deepEqual(follows(true, false), [true, false, false]);
  assert.deepEqual(follows(false, false), [false, false, false]);
  assert.deepEqual(follows(true, true), [true, true, true]);
  assert.deepEqual(follows(false, true), [false, false, true]);
});

test("the chairs keep their order and their deal, and a rematch starts from nothing", () => {
  const played = gameOf({ hands: WON, start: [90], holds: { clockwise: [0, 3, 2, 1], dealer: 3 } });
  for (const again of [rematch(played), winnersStay(played, 1), ...swaps(played)]) {
    assert.deepEqual(
      [biddingOrder(again), again.hands, again.sides[0].start_score],
      [[2, 1, 0, 3], [], 0],
    );
  }
  assert.deepEqual(
    [1, null].map((winner) => players(winnersStay(played, winner)).join()),
    [",Ben,,Di", "Ana,Ben,Cy,Di"],
  );
});

test("three swaps try every pairing", () => {
  const once = swaps(gameOf())[0];
  const twice = swaps(once)[0];
  assert.deepEqual([once, twice, swaps(twice)[0]].map(sideNames), [
    ["Ana & Di", "Cy & Ben"],
    ["Ana & Ben", "Di & Cy"],
    US_AND_THEM,
  ]);
});

for (const [names, pairings] of [
  ["Ana,Ben,Cy,", "Ana,Cy,,Ben Ana,Cy,Ben,"],
  ["Ana,,Cy,", "Ana,Cy,,"],
  [",,,", ",,,"],
  ["A,B,C,D,E,F", "A,B,C,E,F,D A,B,C,F,D,E"],
]) {
  test(`a swap of ${names} moves blank names too, and leaves no pair together`, () => {
    const game = gameOf({ players: names.split(","), sides: names.split(",").length / 2 });
    assert.equal(swaps(game).map(players).join(" "), pairings);
  });
}

test("challengers are picked from the known names, and sit in the losers' chairs", () => {
  const phone = atTheEnd(undefined, {
    holds: { stopped: "leader", clockwise: [0, 3, 2, 1], dealer: 3 },
  });
  const offer = seatsOffer(gamesOn(phone), phone.copy, false);
  const pick = (names, name) => withNamePicked(offer, names, name);
  const names = ["Eli", "Ben", "Flo", "eli", "Gus"].reduce(pick, players(offer.next));
  const form = seatsShown(offer, seatedGame(offer, names, ["", ""]), ["ELI", "Ivy", "ana"]);
  assert.equal(form.clockwise, "Clockwise: Ana, Ben, Cy, Gus. Ben deals.");
  const chips = form.chips.map(({ name, isSeated }) => (isSeated ? `[${name}]` : name));
  assert.equal(chips.join(" "), "Eli Flo [Gus] Hal Ivy [Ben] Di");
  const twice = seatsShown(offer, seatedGame(offer, ["Ana", " ana", "", ""], ["", ""]), []);
  assert.deepEqual(twice.faults.map(Boolean), [false, true, false, false]);
});
