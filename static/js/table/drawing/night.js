// Draws the night: tonight's wins, and the way to its latest game.
/** @import {Kept, State} from "../state/types.js" */
import { $, set } from "../../lib/dom.js";
import { seatNames, seatsOf, sideNames } from "../../scoring/game.js";
import { winsTonight } from "../state/night.js";
import { viewOf } from "../state/outbox.js";

/** @param {Kept} kept @param {State} state */
export function drawNight(kept, state) {
  const [{ ending }, latest] = [viewOf(kept).card, kept.heard?.night.latest];
  set($("#tonight"), ending ? tonight(kept) : "");
  set($("#latest"), null, { hidden: !ending || !latest || !!state.games[latest.uid]?.gone });
}

/** By side while partners have won alike, and otherwise by person. @param {Kept} kept */
function tonight(kept) {
  const [{ game }, wins] = [viewOf(kept), winsTonight(kept)];
  if (!kept.heard?.night.previous) return "";
  const sides = game.sides.map((_, side) => seatsOf(game, side).map((seat) => wins[seat]));
  const isBySide = sides.every((each) => each[0] === each.at(-1));
  const pairs = (isBySide ? sideNames(game) : seatNames(game)).map((name, i) => ({
    name,
    won: wins[i],
  }));
  pairs.sort((a, b) => b.won - a.won);
  return `Wins tonight: ${pairs.map(({ name, won }) => `${name} ${won}`).join(", ")}`;
}
