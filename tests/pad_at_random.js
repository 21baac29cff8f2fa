// Taps whatever the pad offers, for each game on stdin, and prints the game that comes of it.
import { json } from "node:stream/consumers";
import { newCopy } from "../static/js/game/copy.js";
import { fromFile } from "../static/js/game/file.js";
import { meaningOfKey, seatsOnSide } from "../static/js/game/pad.js";
import { reduce } from "../static/js/game/reducer.js";
import { openHandOf } from "../static/js/game/taps.js";

function play({ game, draws }) {
  let copy = newCopy("uid", "key", { id: "first", game: fromFile(game) }, 0);
  for (const [index, [roll, pick]] of draws.entries()) {
    const { card, pad, taps, question } = openHandOf(copy);
    if (card.ending) break;
    const limit = pad.limits[question.side];
    const keys = ["nil", ...Array(pad.tricks + 1).keys()].filter(
      (key) => meaningOfKey(pad, taps, question, key) !== null,
    );
    const mayGoBlind =
      question.kind === "bid" && (limit.blind_nil || limit.blind_low || taps.blind);
    const rare = [
      { type: "undo" },
      ...(mayGoBlind ? [{ type: "key", key: "blind" }] : []),
      ...(question.kind === "won" ? [{ type: "side", side: index % pad.sides.length }] : []),
      ...taps.bids.flatMap((_, seat) => (taps.team[0] || pad.unbid ? [] : { type: "seat", seat })),
    ];
    const answers = question.kind === "who" ? seatsOnSide(pad, question.side) : keys;
    if (!answers.length && !taps.blind)
      throw new Error(`no key answers ${JSON.stringify(question)}`);
    const offered =
      roll < 0.2 || !answers.length ? rare : answers.map((key) => ({ type: "key", key }));
    const event = offered[Math.floor(pick * offered.length)];
    copy = reduce(copy, { ...event, at: Date.now(), freshId: 1000 + 2 * index });
  }
  return { format: 1, ...copy.mine };
}

process.stdout.write(JSON.stringify((await json(process.stdin)).map(play)));
