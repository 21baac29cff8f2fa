// Draws the form for the next game's seats, as state/seats.js works it out.
/** @import {Offer} from "../state/seats.js" */
import { $, all, list, set } from "../../lib/dom.js";
import { seatedGame, seatsShown, withNamePicked } from "../state/seats.js";
import { drawChoices } from "./panels.js";

/** @param {HTMLFormElement} form @param {Offer} seats */
function drawBoxes(form, { title, sides, asksTeams, pairings }) {
  set($("h2", form), title);
  list($(".sides", form), "seat-side", sides, (box, { name, players, seats, placeholder }, i) => {
    set(box, null, { class: `stack s${i}` });
    const [team, ...inputs] = all("input", box);
    set(team, null, { value: name, hidden: !asksTeams });
    for (const spare of inputs.slice(seats.length)) spare.remove();
    for (const [place, seat] of seats.entries()) {
      const named = { name: `name${seat}`, "aria-label": `Player ${seat + 1}` };
      set(inputs[place], null, { ...named, value: players[place], placeholder });
    }
  });
  const choices = pairings.map(({ label }, i) => [i, label]);
  drawChoices(form, "pairing", choices);
  if (choices.length) $("[name=pairing]", form).checked = true;
  else $(".pairing", form).remove();
}

/** Fills in the form, and gives a function that reads the next game from it.
 * @param {HTMLFormElement} form @param {Offer} seats @param {Promise<string[]>} fetched */
export function drawSeats(form, seats, fetched) {
  drawBoxes(form, seats);
  const inputs = all("[name^=name]", form).map((_, seat) => $(`[name=name${seat}]`, form));
  const typed = (/** @type {HTMLInputElement[]} */ boxes) => boxes.map(({ value }) => value);
  const read = () => seatedGame(seats, typed(inputs), typed(all(".team", form)));
  /** @type {string[]} */
  let more = [];

  /** @param {string[]} names Those to put in the boxes. */
  function draw(names = []) {
    for (const [seat, name] of names.entries()) inputs[seat].value = name;
    const { chips, faults, teamFaults, clockwise } = seatsShown(seats, read(), more);
    for (const [seat, fault] of faults.entries()) inputs[seat].setCustomValidity(fault);
    for (const [side, box] of all(".team", form).entries()) box.setCustomValidity(teamFaults[side]);
    list($(".names", form), "button", chips, (chip, { name, isSeated }) =>
      set(chip, name, { "aria-pressed": `${isSeated}` }),
    );
    set($(".intro", form), clockwise);
  }

  form.oninput = (/** @type {any} */ { target }) =>
    draw(target.name === "pairing" ? seats.pairings[target.value].players : []);
  $(".names", form).onclick = (/** @type {any} */ { target }) => {
    if (target.tagName === "BUTTON") draw(withNamePicked(seats, typed(inputs), target.textContent));
  };
  fetched.then((names) => {
    more = names;
    draw();
  });
  draw();
  return read;
}
