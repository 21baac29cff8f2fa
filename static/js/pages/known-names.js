// The names in the page's list of players, as buttons that fill the outlined seat.
import { $, all } from "../lib/dom.js";
import { nameKey } from "../scoring/text.js";

/** @param {HTMLFormElement} form */
export function offerKnownNames(form) {
  const row = $(".known", form);
  const known = all("#players option").map((option) => option.value);
  const inputs = all(".seat input", form);
  /** Side by side, as a person reads them out. */
  const seats = () =>
    inputs
      .filter((input) => input.offsetParent)
      .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x);
  /** @type {HTMLInputElement | undefined} */
  let picked;
  const next = () =>
    seats().find((s) => s === picked) ?? seats().find((s) => !s.value) ?? seats()[0];
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();

  // A button keeps its place once it is shown, so a double tap seats nobody else.
  function draw() {
    const seated = seats().map((seat) => nameKey(seat.value));
    for (const name of known) {
      const isSeated = seated.includes(nameKey(name));
      if (isSeated && !buttons.has(name)) continue;
      const button = buttons.get(name) ?? add(name);
      button.disabled = isSeated;
    }
    const outlined = $(":enabled", row) ? next() : null;
    for (const input of inputs) input.classList.toggle("next", input === outlined);
  }

  /** @param {string} name */
  function add(name) {
    const button = row.appendChild(document.createElement("button"));
    buttons.set(name, button);
    button.type = "button";
    button.textContent = name;
    button.onclick = () => {
      const seat = next();
      seat.value = name;
      picked = seats().find((each) => !each.value) ?? seats()[seats().indexOf(seat) + 1];
      seat.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return button;
  }

  for (const input of inputs) {
    input.onfocus = () => {
      picked = input;
      draw();
    };
    // A name that has been typed is not the next to be replaced.
    input.onchange = () => {
      if (input.value && picked === input) picked = undefined;
    };
  }
  form.addEventListener("input", draw);
  form.addEventListener("change", draw);
  draw();
}
