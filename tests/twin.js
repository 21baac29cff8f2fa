// Everything that the twins say of each game on stdin. test_twin.py asks Python the same.
import { json } from "node:stream/consumers";

const load = (name) => import(`${process.argv[2]}${name}.js`);
const [the, bidding, endings, scorecard, wording, sheet, needs] = await Promise.all(
  [
    "scoring/game",
    "scoring/bidding",
    "scoring/endings",
    "scoring/scorecard",
    "words/wording",
    "words/sheet",
    "words/needs",
  ].map(load),
);

function describe(game) {
  const card = scorecard.score(game);
  const numbers = game.deals.map((_, index) => index + 1);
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
    seats: [the.biddingOrder(game), ...game.sides.map((_, side) => the.seatsOf(game, side))],
    said: numbers.map((number) => the.handOf(game, number).map((entry) => wording.said(entry))),
    why: card.rows.map((row) => row.map((after) => wording.why(after.lines))),
    words: [wording.verdict, wording.howItEnded, wording.news, wording.standings].map((say) =>
      say(card),
    ),
    tally: sheet.tally(card),
    draw: sheet.draw(card),
    rows: sheet.rows(card),
    needs: [false, true].map((isTimeUp) => needs.needs(card, isTimeUp)),
    spare: needs.spare(card),
  };
}

process.stdout.write(JSON.stringify((await json(process.stdin)).map(describe)));
