// Taps whatever the pad offers, for each game on stdin, and prints the game that comes of it.
import { json } from "node:stream/consumers";
import { whole } from "../static/js/game/deals.js";
import { newKept } from "../static/js/game/kept.js";
import { meaning, seatsOf } from "../static/js/game/questions.js";
import { reduce } from "../static/js/game/reducer.js";
import { turnOf } from "../static/js/game/taps.js";

function play({ game, draws }) {
  let kept = newKept({ game: whole(game) }, 0);
  for (const [index, [roll, pick]] of draws.entries()) {
    const { card, pad, taps, asked } = turnOf(kept);
    if (card.ending) break;
    const limit = pad.limits[asked.side];
    const keys = ["nil", ...Array(pad.tricks + 1).keys()].filter(
      (key) => meaning(pad, taps, asked, key) !== null,
    );
    const mayGoBlind = asked.kind === "bid" && (limit.blind_nil || limit.blind_low || taps.blind);
    const rare = [
      { type: "undo" },
      ...(mayGoBlind ? [{ type: "key", key: "blind" }] : []),
      ...(asked.kind === "won" ? [{ type: "side", side: index % pad.sides.length }] : []),
      ...taps.bids.flatMap((_, seat) => (taps.team[0] || pad.unbid ? [] : { type: "seat", seat })),
    ];
    const answers = asked.kind === "who" ? seatsOf(pad, asked.side) : keys;
    if (!answers.length && !taps.blind) throw new Error(`no key answers ${JSON.stringify(asked)}`);
    const offered =
      roll < 0.2 || !answers.length ? rare : answers.map((key) => ({ type: "key", key }));
    const event = offered[Math.floor(pick * offered.length)];
    kept = reduce(kept, { ...event, at: Date.now(), fresh: 1000 + index });
  }
  return { format: 1, ...kept.mine };
}

process.stdout.write(JSON.stringify((await json(process.stdin)).map(play)));
