// The panels that open over the table: what each offers, what it previews, and what it does to the
// game. `entered` holds a panel's fields by name.
/** @import {Card, Game} from "../../scoring/types.js" */
/** @typedef {Record<string, string>} Entered */
import * as moves from "../../game/moves.js";
import { hasBids } from "../../game/slots.js";
import { handOf, nextNumber, onSheet, sideNames, tricksOf } from "../../scoring/game.js";
import { played, score, totalsOf } from "../../scoring/scorecard.js";
import { figure, signed } from "../../scoring/text.js";
import { standings, verdict } from "../../words/wording.js";
import { shortSides } from "./names.js";

/** @type {Record<string, (game: Game, entered: Entered, now: number) => Game>} */
export const PANEL_MOVES = {
  renege(game, { hand, side, tricks, penalty, award }) {
    const struck = penalty === "set" ? tricksOf(game) : Number(tricks);
    return moves.addRenege(game, Number(hand), Number(side), struck, !!award);
  },
  adjustment(game, { hand, side, points, note, "points-sign": sign }) {
    const typed = Number(points.replace("−", "-"));
    const agreed = sign === "-" ? -Math.abs(typed) : typed;
    return moves.addAdjustment(game, Number(hand), Number(side), agreed, note);
  },
  misdeal: (game, { choice }) => moves.callMisdeal(game, choice === "pass"),
  stop(game, { choice }) {
    const [stopped, side] = /** @type {[Game["stopped"], string?]} */ (choice.split(" "));
    return moves.stopGame(game, stopped || null, side ? Number(side) : null);
  },
  last: (game, { choice }) => moves.callLastHand(game, choice === "last"),
  clock: (game, { minutes }, now) => moves.setClock(game, Number(minutes), now),
};

/** The hands that a ruling can go on, the latest first. It goes on the hand in play once that is
 * bid, and until then on the hand that has just ended. @param {Card} card */
export function handsForRuling(card) {
  const { game, ending } = card;
  const latest = ending ? played(card) : nextNumber(game);
  const usual = hasBids(handOf(game, latest)) ? latest : Math.max(played(card), 1);
  return Array.from({ length: latest }, (_, index) => {
    const number = latest - index;
    const label = `Hand ${onSheet(game, number)}${number > played(card) ? ", in play" : ""}`;
    return { number, label, isChosen: number === usual };
  });
}

/** The totals that a renege or an adjustment leads to.
 * @param {string} name @param {Card} card @param {Entered} entered */
export function previewRuling(name, card, entered) {
  const { game } = card;
  if (Number(entered.hand) > played(card)) {
    return `The totals change once this hand’s ${game.rules.trick_word} are in.`;
  }
  const after = score(PANEL_MOVES[name](game, entered, 0));
  const lines = shortSides(game).map((sideName, side) => {
    const [was, now] = [card, after].map((each) => figure(totalsOf(each)[side]));
    return was === now ? `${sideName}: still ${was}` : `${sideName}: from ${was} to ${now}`;
  });
  return `${lines.join(". ")}.`;
}

/** Striking tricks can spare a side its bag penalty, and so reward the renege.
 * @param {Card} card @param {Entered} entered */
export function wouldStrikingHelp(card, entered) {
  const side = Number(entered.side);
  const after = score(PANEL_MOVES.renege(card.game, { ...entered, penalty: "tricks" }, 0));
  return totalsOf(after)[side] > totalsOf(card)[side];
}

/** The words for the renege's award, or else why a hand can have none.
 * @param {Game} game @param {Entered} entered */
export function awardOf(game, { hand, penalty }) {
  const others = game.sides.length > 2 ? "The other sides get" : "The other side gets";
  const isOffered = hasBids(handOf(game, Number(hand)));
  return {
    isOffered,
    label: `${others} ${penalty === "set" ? "what they bid" : "them, up to their bid"}`,
  };
}

/** How the game can be stopped, and the totals that it would stop on. @param {Card} card */
export function stopOffer(card) {
  const { game } = card;
  const names = sideNames(game);
  const stopped = score(moves.stopGame(game, "leader"));
  const agreed = game.in_play.flatMap(({ adjust }, side) => {
    const verb = totalsOf(stopped)[side] === totalsOf(card)[side] ? "leaves out" : "counts";
    return adjust ? `That ${verb} the ${signed(adjust)} agreed for ${names[side]}.` : [];
  });
  const choices = game.stopped ? [["", "Play on"]] : [];
  if (stopped.ending?.winner !== null) choices.push(["leader", verdict(stopped)]);
  choices.push(["draw", "Call it a draw"]);
  choices.push(...names.map((name, side) => [`leader ${side}`, `A forfeit by ${name}`]));
  return { choices, totals: [`${standings(stopped)}.`, ...agreed].join(" ") };
}
