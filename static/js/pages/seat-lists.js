// Keeps the lists that name the players in step with the boxes.
import { $, all } from "../lib/dom.js";
import "../lib/every-page.js";

const form = $(".seating");

export function relabel() {
  const boxes = all(".seat input").filter((box) => box.offsetParent);
  const names = boxes.map((box) => box.value.trim() || box.placeholder);
  const dealer = Math.min(form.dealer.value, names.length - 1);
  form.dealer.replaceChildren(...names.map((name, seat) => new Option(`${name} deals`, `${seat}`)));
  form.dealer.value = dealer;
  for (const option of all("#clockwise option")) {
    option.text = [...option.value].map((seat) => names[seat]).join(", ");
  }
  if (form.listed) form.listed.value = names.join("\t");
  else $("#order").textContent = `Clockwise: ${names.join(", ")}.`;
}

form.addEventListener("input", relabel);
