// Keeps the new-game form in step with itself, and keeps what was typed. It works without this too.
import { $, all } from "../lib/dom.js";
import { rest } from "../lib/every-page.js";
import { recall, remember } from "../lib/tab-storage.js";
import "./start-offline.js";
import { choices, gameFromForm, SWITCHES } from "./game-from-form.js";
import { offerKnownNames } from "./known-names.js";
import { relabel } from "./seat-lists.js";

const DRAFT = "new game";
const form = $(".seating");
const fields = all("input:not([type=hidden]), select", form);
const isTicked = (/** @type {HTMLInputElement} */ { type }) => /radio|checkbox/.test(type);

function draw() {
  const unnamed = choices(form);
  const game = gameFromForm(form);
  $("#order").textContent = `Clockwise: ${relabel(form, unnamed).join(", ")}.`;
  for (const [i, { name, players }] of game.sides.entries()) {
    $(`#side${i}`).textContent = name || players.filter(Boolean).join(" & ") || unnamed.sides[i];
    $(`[for=bags${i}]`).textContent = game.rules.trick_word === "books" ? "Sandbags" : "Bags";
  }

  for (const offer of all(".offer")) {
    $(".help span", offer).textContent = $("[data-says]:checked", offer).dataset.says;
    for (const part of all("[data-needs$=_win]", offer)) {
      part.hidden = !$(`[name$=${part.dataset.needs}]`, offer).checked;
    }
  }
  for (const link of all(".offer:has([name=rules]:checked) [data-follows]")) {
    const switches = SWITCHES.map((option) => [option, game.rules[option] ?? ""]);
    link.search = new URLSearchParams([["table", form.table.value], ...switches]);
  }
}

function showChosenRules() {
  $(".offer:has([name=rules]:checked)").scrollIntoView({ block: "nearest" });
}

function keep() {
  const draft = fields.map((field) => [field.name, field.value, field.checked]);
  remember(DRAFT, draft);
}

/** @param {boolean} withRules */
function restore(withRules) {
  for (const [name, value, checked] of recall(DRAFT) ?? []) {
    const field = fields.find((f) => f.name === name && (!isTicked(f) || f.value === value));
    if (!field || (location.search.includes("table=") && /table|dealer/.test(name))) continue;
    if (name === "dealer") field.replaceChildren(new Option("", value));
    else if (!isTicked(field)) field.value = value;
    else if (withRules && (checked || field.type === "checkbox")) field.checked = checked;
  }
}

form.addEventListener("input", (/** @type {any} */ { target }) => {
  // The last seat deals at a new table, so that the first bids first.
  if (target === form.table) form.dealer.replaceChildren(new Option("", "5"));
  if (target.name === "rules") {
    rest(); // The chosen set's switches have just moved under the finger.
    showChosenRules();
  }
  draw();
  keep();
});
form.addEventListener(
  "invalid",
  (/** @type {any} */ { target: input }) => {
    input.closest("details")?.setAttribute("open", "");
    if (input.offsetParent) return;
    input.value = ""; // This table, or these rules, do not ask for it.
    setTimeout(() => form.requestSubmit());
  },
  true,
);
form.noValidate = false;
form.autocomplete = "off";

// A refused form and "Play by these" are newer than the draft, but only once.
const isRefused = !!$(".error, .warn", form);
const isAsked = location.search.includes("rules=");
if (!isRefused) restore(!isAsked);
draw();
if (isRefused || isAsked) {
  keep();
  history.replaceState(null, "", "/");
}
for (const field of all("[name=rules]:checked, .team input, .starts input, #start_hands"))
  if (field.value) field.closest("details")?.setAttribute("open", "");
if (isAsked) showChosenRules();
$(".error")?.scrollIntoView({ block: "center" });
offerKnownNames(form);

// The table's files come while the names are typed. Safari has no rel=prefetch, and a reply
// that nobody reads may not reach the cache.
addEventListener("load", () => {
  for (const file of JSON.parse(form.dataset.tableFiles))
    fetch(file, { priority: "low" })
      .then((reply) => reply.blob())
      .catch(() => {});
});
