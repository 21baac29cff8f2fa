// Keeps whatever names the players in step with their boxes.
import { $, all } from "../lib/dom.js";

/**
 * Writes the names into the list of dealers and the teams' headings, and returns them by seat.
 * @param {HTMLFormElement} form
 * @param {{seats: string[], sides: string[]}} unnamed What each is called while its box is empty.
 */
export function relabel(form, unnamed) {
  const names = unnamed.seats.map((name, seat) => form[`name${seat}`].value.trim() || name);
  const dealer = Math.min(form.dealer.value, names.length - 1);
  form.dealer.replaceChildren(...names.map((name, seat) => new Option(`${name} deals`, `${seat}`)));
  form.dealer.value = dealer;
  for (const [side, heading] of all(".seats > b > span").entries()) {
    heading.textContent = $(`#team${side}`)?.value.trim() || unnamed.sides[side];
  }
  return names;
}
