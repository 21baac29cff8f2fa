// Keeps the new-game form in step with itself, and keeps what was typed. It works without this too.
import "../lib/every-page.js";
import "./start-offline.js";
import { choices, gameFromForm } from "./game-from-form.js";
import { offerKnownNames } from "./known-names.js";

const DRAFT = "new game";
const form = /** @type {HTMLFormElement} */ (document.querySelector(".seating"));
/** @type {(selector: string) => any[]} */
const all = (selector) => [...form.querySelectorAll(selector)];
const fields = all("input:not([type=hidden]), select");
const isTicked = (/** @type {HTMLInputElement} */ { type }) => /radio|checkbox/.test(type);

function draw() {
  const { sides, seats } = choices(form);
  const game = gameFromForm(form);
  const names = seats.map((seat, i) => {
    form[`name${i}`].placeholder = seat;
    return form[`name${i}`].value.trim() || seat;
  });
  form.dealer.replaceChildren(...names.map((name, i) => new Option(`${name} deals`, `${i}`)));
  form.dealer.value = game.dealer;
  game.sides.forEach(({ players }, i) => {
    all(`#side${i}`)[0].textContent = players.filter(Boolean).join(" & ") || sides[i];
    all(`[for=bags${i}]`)[0].textContent = game.rules.trick_word === "books" ? "Sandbags" : "Bags";
  });

  for (const offer of all(".offer")) {
    offer.querySelector(".help span").textContent =
      offer.querySelector("[data-says]:checked").dataset.says;
    for (const part of offer.querySelectorAll("[data-needs$=_win]"))
      part.hidden = !offer.querySelector(`[name$=${part.dataset.needs}]`).checked;
  }
  for (const link of all("[data-follows]")) {
    link.pathname = link.pathname.replace(/(\/rules\/)[^/]+/, `$1${form.rules.value || "classic"}`);
    const switches = ["win_score", "blind_nil_win", "ten_bid_win"].map((k) => [
      k,
      game.rules[k] ?? "",
    ]);
    link.search = new URLSearchParams([["table", form.table.value], ...switches]);
  }
}

function keep() {
  const draft = fields.map((f) => [f.name, f.value, f.checked]);
  sessionStorage.setItem(DRAFT, JSON.stringify(draft));
}

/** @param {boolean} withRules */
function restore(withRules) {
  for (const [name, value, checked] of JSON.parse(sessionStorage.getItem(DRAFT) ?? "[]")) {
    const field = fields.find((f) => f.name === name && (!isTicked(f) || f.value === value));
    if (!field) continue;
    if (name === "dealer") field.replaceChildren(new Option("", value));
    else if (!isTicked(field)) field.value = value;
    else if (withRules && (checked || field.type === "checkbox")) field.checked = checked;
  }
}

form.addEventListener("input", ({ target }) => {
  // The last seat deals at a new table, so that the first bids first.
  if (target === form.table) form.dealer.replaceChildren(new Option("", "5"));
  draw();
  keep();
});
form.addEventListener(
  "invalid",
  ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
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
const isRefused = all(".error, .warn").length > 0;
const isAsked = location.search.includes("rules=");
if (!isRefused) restore(!isAsked);
draw();
if (isRefused || isAsked) {
  keep();
  history.replaceState(null, "", "/");
}
for (const field of all("[name=rules]:checked, .starts input, #start_hands, #played_on"))
  if (field.value) field.closest("details")?.setAttribute("open", "");
if (isAsked) all(".offer:has([name=rules]:checked)")[0].scrollIntoView({ block: "nearest" });
all(".error")[0]?.scrollIntoView({ block: "center" });
offerKnownNames(form);

// The table's files come while the names are typed. Safari has no rel=prefetch, and a reply
// that nobody reads may not reach the cache.
addEventListener("load", () => {
  for (const file of JSON.parse(form.dataset.tableFiles ?? ""))
    fetch(file, { priority: "low" })
      .then((reply) => reply.blob())
      .catch(() => {});
});
