// With the app kept on the phone, a game can begin, or be resumed, with no server in reach.
import { gameFromForm } from "./game-from-form.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.seating"));
const isKept = "kept" in form.dataset;

// If the post fails, the worker opens the empty table, which begins this game.
form.addEventListener("submit", (event) => {
  if (!navigator.serviceWorker?.controller) return;
  const game = gameFromForm(form);
  const names = game.sides.flatMap((side) => side.players).filter(Boolean);
  // Two equal names are the one fault that would outlast the game, in the standings.
  if (new Set(names.map((name) => name.toLowerCase())).size < names.length) {
    event.preventDefault();
    form.name0.setCustomValidity("Two players have the same name: add an initial.");
    form.reportValidity();
    form.addEventListener("input", () => form.name0.setCustomValidity(""), { once: true });
    return;
  }
  sessionStorage.starting = JSON.stringify(game);
  sessionStorage.startingFor = form.dataset.scorebook;
  if (!isKept) return;
  event.preventDefault();
  location.assign("/table");
});

async function offerToResume() {
  const [{ current }, { viewOf }, { standings }] = await Promise.all([
    import("../table/connection/sync.js"),
    import("../table/state/outbox.js"),
    import("../words/wording.js"),
  ]);
  const games = Object.values(current().games).filter((game) => game.heard && !game.gone);
  const [latest] = games.sort((a, b) => b.used.localeCompare(a.used));
  if (!latest) return;
  const link = Object.assign(document.createElement("a"), { className: "card resume" });
  link.href = `/score/${latest.key}`;
  link.appendChild(document.createElement("b")).append("Resume");
  link.appendChild(document.createElement("span")).append(standings(viewOf(latest).card));
  form.before(link);
}

if (isKept) offerToResume();
