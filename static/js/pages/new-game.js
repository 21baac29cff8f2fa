// Keeps the new-game form in step with itself. It works without this too.
import "../lib/every-page.js";

const form = document.querySelector(".seating");
const fields = form.elements;

function nameSides() {
  const table = fields.table.value;
  const seats = { two: 2, three: 3 }[table] ?? 4;
  const names = ["South", "West", "North", "East"].map((compass, seat) => {
    const input = fields[`name${seat}`];
    input.placeholder = seats < 4 ? `Player ${seat + 1}` : compass;
    return input.value.trim() || input.placeholder;
  });
  form.querySelectorAll(".starts legend").forEach((legend, side) => {
    legend.textContent = table === "teams" ? `${names[side]} & ${names[side + 2]}` : names[side];
  });
  return seats;
}

form.oninput = ({ target }) => {
  const seats = nameSides();
  if (target.name === "table") fields.dealer.value = seats - 1;
  if (target.name !== "rules") return;
  for (const input of form.querySelectorAll(".switches input"))
    input.checked = "own" in input.dataset;
  document.getElementById("own-rules").href = `/rules/${target.value}/copy`;
};
nameSides();
