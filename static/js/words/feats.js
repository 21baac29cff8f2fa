/** @import {Card} from "../scoring/types.js" */
import { isBoston } from "../scoring/endings.js";
import * as the from "../scoring/game.js";
import { comeback } from "../scoring/scorecard.js";
import { has, TEN_BID } from "../scoring/scorer.js";
import { howItEnded, WORTH_TELLING } from "./wording.js";

/** @param {Card} card */
export function feats(card) {
  const { game, ending } = card;
  const names = the.sideNames(game);
  const bostons = new Map();
  const blindNils = new Map();
  const tenBids = new Map();
  for (const [index, row] of card.rows.slice(1).entries()) {
    const when = `in hand ${the.onSheet(game, index + 1)}`;
    for (const [side, entry] of game.hands[index].entries()) {
      const name = names[side];
      if (isBoston(game, entry)) bostons.set(name, `${name} ran a Boston ${when}`);
      for (const { place, bid, tricks } of the.nils(entry)) {
        const player = the.seatNames(game)[the.seatsOf(game, side)[place]];
        if (bid === "blind nil" && !tricks)
          blindNils.set(player, `${player} made a blind nil ${when}`);
      }
      if (the.contract(entry) >= TEN_BID && !has(row[side], "set")) {
        tenBids.set(name, `${name} made a bid of ${the.contract(entry)} ${when}`);
      }
    }
  }
  const told = [...bostons.values(), ...blindNils.values(), ...tenBids.values()];
  const behind = comeback(card);
  if (behind >= WORTH_TELLING && !howItEnded(card).startsWith("From")) {
    told.push(`${names[ending?.winner ?? 0]} came back from ${behind} behind`);
  }
  return told.slice(0, 3);
}
