// The forms that open over the table: fitting each to the game, and what it then does.
/** @import {Card, Game} from "../../scoring/types.js" */
/** @typedef {Record<string, string>} Entered */
import * as moves from "../../game/moves.js";
import { $, all, set } from "../../lib/dom.js";
import { nextNumber, onSheet, sideNames, tricksOf } from "../../scoring/game.js";
import { now, played, score } from "../../scoring/scorecard.js";
import { signed } from "../../scoring/text.js";
import { standings, verdict } from "../../words/wording.js";

/** Repeats a radio group's one blank choice for each of these.
 * @param {HTMLFormElement} form @param {string} name @param {(string | number)[][]} choices */
export function offer(form, name, choices) {
  const blank = $(`label:has([name=${name}])`, form);
  const labels = choices.map(([value, text]) => {
    const label = blank.cloneNode(true);
    set($("input", label), null, { value });
    set($("span", label), `${text}`);
    return label;
  });
  blank.replaceWith(...labels);
}

/** A ruling belongs to the hand in play once that is bid, and until then to the last.
 * @param {HTMLFormElement} form @param {Card} card */
function fitRuling(form, card) {
  const { game, ending } = card;
  offer(form, "side", [...sideNames(game).entries()]);
  const latest = ending ? played(card) : nextNumber(game);
  for (let number = latest; number > 0; number -= 1) {
    const label = `Hand ${onSheet(game, number)}${number > played(card) ? ", in play" : ""}`;
    form.hand.append(new Option(label, `${game.deals[number - 1]}`));
  }
  if (!ending && played(card) && !game.in_play[0]?.bids.length) form.hand.selectedIndex = 1;
}

/** @type {Record<string, (form: HTMLFormElement, card: Card) => void>} */
const FITTINGS = {
  adjustment: fitRuling,
  renege(form, card) {
    fitRuling(form, card);
    // An automatic set hides the box, and a fault that nobody can see would stop the form.
    form.onchange = () => set(form.tricks, null, { disabled: form.penalty.value === "set" });
  },
  stop(form, card) {
    const { game } = card;
    const stopped = score(moves.stop(game, "leader"));
    let text = `${standings(stopped)}.`;
    for (const [side, { adjust }] of game.in_play.entries()) {
      const verb = now(stopped)[side].total === now(card)[side].total ? "leaves out" : "counts";
      if (adjust)
        text += ` That ${verb} the ${signed(adjust)} agreed for ${sideNames(game)[side]}.`;
    }
    set($(".intro", form), text);
    const choices = game.stopped ? [["", "Play on"]] : [];
    if (stopped.ending?.winner !== null) choices.push(["leader", verdict(stopped)]);
    offer(form, "choice", [...choices, ["draw", "Call it a draw"]]);
    $("[name=choice]", form).checked = true;
    if (!game.stopped) return;
    set($("h2", form), "Play on");
    set($(".primary", form), "Save");
  },
};

/** @param {string} name @param {HTMLFormElement} form @param {Card} card */
export function fitPanel(name, form, card) {
  if (card.game.rules.trick_word === "books") {
    for (const each of all(".about, .field > label", form)) {
      each.textContent = each.textContent.replaceAll("trick", "book").replace("Trick", "Book");
    }
  }
  FITTINGS[name]?.(form, card);
}

/** @param {Game} game @param {string} deal */
const numberOf = (game, deal) => game.deals.indexOf(Number(deal)) + 1;

/** What each form does to the game. @type {Record<string, (game: Game, entered: Entered, now: number) => Game>} */
export const MOVES = {
  renege(game, { hand, side, tricks, penalty }) {
    const struck = penalty === "set" ? tricksOf(game) : Number(tricks);
    return moves.renege(game, numberOf(game, hand), Number(side), struck);
  },
  adjustment(game, { hand, side, points, note, "points-sign": sign }) {
    const typed = Number(points.replace("−", "-"));
    return moves.adjustment(
      game,
      numberOf(game, hand),
      Number(side),
      sign === "-" ? -Math.abs(typed) : typed,
      note,
    );
  },
  misdeal: (game, { choice }) => moves.misdeal(game, choice === "pass"),
  stop: (game, { choice }) => moves.stop(game, /** @type {Game["stopped"]} */ (choice || null)),
  last: (game, { choice }) => moves.lastHand(game, choice === "last"),
  clock: (game, { minutes }, now) => moves.clock(game, Number(minutes), now),
};
