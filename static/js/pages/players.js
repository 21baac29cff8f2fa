// Shows who deals and bids next as the names, the dealer and the clockwise order are changed.
import { $, all } from "../lib/dom.js";
import "../lib/every-page.js";
import { isolated } from "../scoring/text.js";
import { relabel } from "./seat-lists.js";

const form = $(".seating");
const { seats, sides } = $(".seats").dataset;
let { lastDealer } = form.dataset;

/** The seat on the left of another. An order is a digit for each seat. @param {string} seat */
function leftOf(seat) {
  const order = form.clockwise?.value ?? "01";
  return order[(order.indexOf(seat) + 1) % order.length];
}

function draw() {
  const names = relabel(form, { seats: seats.split(","), sides: sides.split(",") }).map(isolated);
  for (const option of all("#clockwise option")) {
    option.text = [...option.value].map((seat) => names[seat]).join(", ");
  }
  form.listed.value = names.join("\t");
  const dealer = form.dealer.value;
  $("#next").textContent = `${names[dealer]} deals. Bidding starts with ${names[leftOf(dealer)]}.`;
}

form.addEventListener("input", (/** @type {Event} */ { target }) => {
  if (target === form.dealer) lastDealer = ""; // A dealer who was chosen stays.
  if (target === form.clockwise && lastDealer) form.dealer.value = leftOf(lastDealer);
  draw();
});
form.has_script.value = "yes";
draw();
