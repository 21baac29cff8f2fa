// The forms that open over the table: fitting each to the game, and what it then does.
/** @import {Card, Game} from "../../scoring/types.js" */
/** @typedef {Record<string, string>} Entered */
import * as moves from "../../game/moves.js";
import { $, all, set } from "../../lib/dom.js";
import { handOf, nextNumber, numberOf, onSheet, sideNames, tricksOf } from "../../scoring/game.js";
import { now, played, score } from "../../scoring/scorecard.js";
import { signed } from "../../scoring/text.js";
import { rows } from "../../words/sheet.js";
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

/** Asks only what applies, and says what the hand would come to. @param {HTMLFormElement} form @param {Game} game */
function showRenege(form, game) {
  const isSet = form.penalty.value === "set";
  const deal = Number(form.hand.value);
  const hasBids = handOf(game, numberOf(game, deal))[0].bids.length > 0;
  form.tricks.disabled = isSet;
  form.award.disabled = !hasBids;
  const others = game.sides.length > 2 ? "The other sides get" : "The other side gets";
  set($(".award span", form), `${others} ${isSet ? "what they bid" : "them, up to their bid"}`);
  set($(".intro", form), "");
  if (!form.matches(":valid")) return;
  const after = MOVES.renege(game, /** @type {any} */ (Object.fromEntries(new FormData(form))), 0);
  const row = rows(score(after)).findLast((each) => each.deal === deal);
  const said = row?.cells.map(({ why }, side) => why && `${sideNames(game)[side]}: ${why}.`);
  set($(".intro", form), said?.join(" ") ?? "");
}

/** @type {Record<string, (form: HTMLFormElement, card: Card) => void>} */
const FITTINGS = {
  adjustment: fitRuling,
  renege(form, card) {
    fitRuling(form, card);
    form.oninput = () => showRenege(form, card.game);
    showRenege(form, card.game);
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
    const forfeits = sideNames(game).map((name, side) => [
      `leader ${side}`,
      `A forfeit by ${name}`,
    ]);
    offer(form, "choice", [...choices, ["draw", "Call it a draw"], ...forfeits]);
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

/** What each form does to the game. @type {Record<string, (game: Game, entered: Entered, now: number) => Game>} */
export const MOVES = {
  renege(game, { hand, side, tricks, penalty, award }) {
    const struck = penalty === "set" ? tricksOf(game) : Number(tricks);
    return moves.renege(game, numberOf(game, Number(hand)), Number(side), struck, !!award);
  },
  adjustment(game, { hand, side, points, note, "points-sign": sign }) {
    const typed = Number(points.replace("−", "-"));
    return moves.adjustment(
      game,
      numberOf(game, Number(hand)),
      Number(side),
      sign === "-" ? -Math.abs(typed) : typed,
      note,
    );
  },
  misdeal: (game, { choice }) => moves.misdeal(game, choice === "pass"),
  stop(game, { choice }) {
    const [stopped, side] = /** @type {[Game["stopped"], string?]} */ (choice.split(" "));
    return moves.stop(game, stopped || null, side ? Number(side) : null);
  },
  last: (game, { choice }) => moves.lastHand(game, choice === "last"),
  clock: (game, { minutes }, now) => moves.clock(game, Number(minutes), now),
};
