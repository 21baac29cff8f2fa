/** @import {Card} from "../scoring/types.js" */
import { nextNumber, onSheet, sideNames } from "../scoring/game.js";
import { now, played } from "../scoring/scorecard.js";
import { signed } from "../scoring/text.js";
import { standings, verdict } from "./wording.js";

export const PLAY_ON = ["Play on", "Save"];

/** @param {Card} card */
export function openHands(card) {
  const { game } = card;
  const numbers = Array.from({ length: played(card) }, (_, back) => played(card) - back);
  const recorded = numbers.map((number) => [number, `Hand ${onSheet(game, number)}`]);
  const inPlay = [nextNumber(game), `Hand ${onSheet(game, nextNumber(game))}, in play`];
  return card.ending ? recorded : [inPlay, ...recorded];
}

/** @param {Card} card @param {Card} stopped @returns {[string, string[][]]} */
export function stopOffer(card, stopped) {
  let text = `${standings(stopped)}.`;
  for (const [side, { adjust }] of card.game.in_play.entries()) {
    const verb = now(stopped)[side].total === now(card)[side].total ? "leaves out" : "counts";
    if (adjust)
      text += ` That ${verb} the ${signed(adjust)} agreed for ${sideNames(card.game)[side]}.`;
  }
  const choices = card.game.stopped ? [["on", "Play on"]] : [];
  if (stopped.ending?.winner != null) choices.push(["leader", verdict(stopped)]);
  return [text, [...choices, ["draw", "Call it a draw"]]];
}
