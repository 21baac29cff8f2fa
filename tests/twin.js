// Everything that the twins say of each game on stdin. test_twin.py asks Python the same.
import { json } from "node:stream/consumers";
import { fromFile } from "../static/js/game/file.js";
import * as moves from "../static/js/game/moves.js";
import * as bidding from "../static/js/scoring/bidding.js";
import * as endings from "../static/js/scoring/endings.js";
import * as the from "../static/js/scoring/game.js";
import * as scorecard from "../static/js/scoring/scorecard.js";
import { nameKey } from "../static/js/scoring/text.js";
import { feats } from "../static/js/words/feats.js";
import * as needs from "../static/js/words/needs.js";
import * as sheet from "../static/js/words/sheet.js";
import * as tonight from "../static/js/words/tonight.js";
import * as wording from "../static/js/words/wording.js";

const games = (await json(process.stdin)).map(fromFile);
const results = games.map((game) => tonight.resultOf(scorecard.score(game)));

/** The first hand played again, and deleted. */
function changed(game) {
  if (!game.hands.length) return [];
  const tap = {
    at: Date.parse("2026-12-18T20:00:01Z"),
    freshId: 99,
    isLate: endings.isTimeUp(game, Date.parse("2026-12-18T20:00:01Z")),
  };
  return [moves.finishHand(game, game.hands[0], tap), moves.deleteHand(game, 1)].map((each) => [
    sheet.rows(scorecard.score(each)),
    each.dealer,
    each.last_hand,
    each.played_on,
    each.times.filter(Boolean).length,
  ]);
}

function describe(game, index) {
  const card = scorecard.score(game);
  const numbers = game.deals.map((_, place) => place + 1);
  const behind = numbers.map((number) => scorecard.deficitsBefore(card, number));
  return {
    standings: card.rows,
    ending: card.ending,
    decided: endings.isDecidedAtStart(game),
    behind,
    limits: behind.at(-1).map((points) => bidding.limits(game, points)),
    flags: numbers.map((number) => scorecard.flags(card, number)),
    unbid: numbers.map((number) => the.isUnbid(game, number)),
    names: [the.players(game), the.seatNames(game), the.sideNames(game)],
    keys: the.players(game).map(nameKey),
    seats: [the.biddingOrder(game), ...game.sides.map((_, side) => the.seatsOf(game, side))],
    said: numbers.map((number) => the.handOf(game, number).map((entry) => wording.said(entry))),
    why: card.rows.map((row) => row.map((after) => wording.why(after.lines))),
    words: [wording.verdict(card), wording.howItEnded(card), wording.standings(card)],
    rows: sheet.rows(card),
    needs: [false, true].map((isTimeUp) => needs.needs(card, isTimeUp)),
    feats: feats(card),
    spare: needs.spare(card),
    night: tonight.asChat([...results.slice(index, index + 3), results[index]]),
    changed: changed(game),
  };
}

process.stdout.write(JSON.stringify(games.map(describe)));
