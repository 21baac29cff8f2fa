// What each night on stdin says, and its next seats. test_twin_night.py asks Python the same.
import { json } from "node:stream/consumers";

const load = (name) => import(`${process.argv[2]}${name}.js`);
const [play, { score }, tonight] = await Promise.all(
  ["scoring/play", "scoring/scorecard", "words/tonight"].map(load),
);

function answer({ game, night, latest }) {
  const card = score(game);
  return {
    seats: [play.rematch(game), ...[0, 1, null].map((side) => play.winnersStay(game, side))],
    swaps: play.swaps(game),
    result: tonight.resultOf(card),
    summaries: night.map((own) => tonight.summary(night, own)),
    elsewhere: night.map((own) => tonight.elsewhere(night, own, latest)),
  };
}

process.stdout.write(JSON.stringify((await json(process.stdin)).map(answer)));
