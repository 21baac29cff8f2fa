// Fills in the panels that open over the table, as state/panels.js works them out.
/** @import {Card} from "../../scoring/types.js" */
/** @import {Entered} from "../state/panels.js" */
import { $, all, set } from "../../lib/dom.js";
import { sideNames } from "../../scoring/game.js";
import {
  awardOf,
  handsForRuling,
  previewRuling,
  stopOffer,
  wouldStrikingHelp,
} from "../state/panels.js";

/** @param {HTMLFormElement} form @returns {Entered} */
export const enteredIn = (form) => /** @type {any} */ (Object.fromEntries(new FormData(form)));

/** Repeats a radio group's one blank choice for each of these values and labels.
 * @param {HTMLFormElement} form @param {string} name @param {(string | number)[][]} choices */
export function drawChoices(form, name, choices) {
  const blank = $(`label:has([name=${name}])`, form);
  const labels = choices.map(([value, text]) => {
    const label = blank.cloneNode(true);
    set($("input", label), null, { value });
    set($("span", label), `${text}`);
    return label;
  });
  blank.replaceWith(...labels);
}

/** @param {string} name @param {HTMLFormElement} form @param {Card} card */
export function drawPanel(name, form, card) {
  if (card.game.rules.trick_word === "books") {
    for (const each of all(".about, .field > label, .penalty span", form)) {
      each.textContent = each.textContent.replaceAll("trick", "book").replace("Trick", "Book");
    }
  }
  if (name === "stop") drawStop(form, card);
  if (name === "renege" || name === "adjustment") drawRuling(name, form, card);
}

/** @param {string} name @param {HTMLFormElement} form @param {Card} card */
function drawRuling(name, form, card) {
  drawChoices(form, "side", [...sideNames(card.game).entries()]);
  for (const { number, label, isChosen } of handsForRuling(card)) {
    form.hand.append(new Option(label, `${number}`, isChosen, isChosen));
  }
  let hasChosenPenalty = false;
  /** @param {any} [event] */
  function update(event) {
    hasChosenPenalty ||= ["penalty", "tricks"].includes(event?.target.name);
    if (name === "renege") updateRenege(form, card, hasChosenPenalty);
    set(
      $(".intro", form),
      form.matches(":valid") ? previewRuling(name, card, enteredIn(form)) : "",
    );
  }
  form.oninput = update;
  update();
}

/** @param {HTMLFormElement} form @param {Card} card @param {boolean} hasChosenPenalty */
function updateRenege(form, card, hasChosenPenalty) {
  const entered = { ...enteredIn(form), tricks: form.tricks.value };
  const wouldHelp = !!form.side.value && form.tricks.value > 0 && wouldStrikingHelp(card, entered);
  if (!hasChosenPenalty) form.penalty.value = wouldHelp ? "set" : "tricks";
  const award = awardOf(card.game, enteredIn(form));
  form.tricks.disabled = form.penalty.value === "set";
  form.award.disabled = !award.isOffered;
  set($(".award span", form), award.label);
  $(".would-help", form).hidden = !wouldHelp;
  $(".no-award", form).hidden = award.isOffered;
}

/** @param {HTMLFormElement} form @param {Card} card */
function drawStop(form, card) {
  const { choices, totals } = stopOffer(card);
  set($(".intro", form), totals);
  drawChoices(form, "choice", choices);
  $("[name=choice]", form).checked = true;
  if (!card.game.stopped) return;
  set($("h2", form), "Play on");
  set($(".primary", form), "Save");
}
