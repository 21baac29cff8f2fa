// Taps whatever the pad offers, for each game on stdin, and prints the commands that come of it.
import { json } from "node:stream/consumers";
import { viewOf } from "../static/js/table/state/outbox.js";
import { meaning, seatsOf } from "../static/js/table/state/questions.js";
import { reduce } from "../static/js/table/state/reducer.js";
import { turnOf } from "../static/js/table/state/taps.js";

function play({ facts, draws }) {
  const heard = { ledger: { facts, steps: [], version: 0 } };
  let state = { phone: "a", games: { g: { uid: "g", heard, outbox: [] } } };
  for (const [index, [roll, pick]] of draws.entries()) {
    if (viewOf(state.games.g).card.ending) break;
    const { pad, taps, asked } = turnOf(state.games.g);
    const limit = pad.limits[asked.side];
    const keys = ["nil", ...Array(pad.tricks + 1).keys()].filter(
      (key) => meaning(pad, taps, asked, key) !== null,
    );
    const mayGoBlind = asked.kind === "bid" && (limit.blind_nil || limit.blind_low || taps.blind);
    const rare = [
      { type: "undo" },
      ...(mayGoBlind ? [{ type: "key", key: "blind" }] : []),
      ...(asked.kind === "won" ? [{ type: "side", side: index % pad.sides.length }] : []),
      ...taps.bids.flatMap((bid, seat) =>
        bid === null || taps.team[0] ? [] : { type: "seat", seat },
      ),
    ];
    const answers = asked.kind === "who" ? seatsOf(pad, asked.side) : keys;
    if (!answers.length && !taps.blind) throw new Error(`no key answers ${JSON.stringify(asked)}`);
    const offered =
      roll < 0.2 || !answers.length ? rare : answers.map((key) => ({ type: "key", key }));
    const event = offered[Math.floor(pick * offered.length)];
    state = reduce(state, { ...event, uid: "g", id: `${index}`, at: "2026-12-18T20:00:00Z" });
  }
  return state.games.g.outbox;
}

process.stdout.write(JSON.stringify((await json(process.stdin)).map(play)));
