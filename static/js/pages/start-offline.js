// With the app kept on the phone, a game can begin, or be resumed, with no server in reach.
import { nameKey } from "../scoring/text.js";
import { gameFromForm } from "./game-from-form.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.seating"));
const isKept = "kept" in form.dataset;

/** As the server does, until the next thing is typed. @param {HTMLInputElement} input @param {string} message */
function refuse(input, message) {
  form.dispatchEvent(new Event("input")); // It clears the last refusal, and keeps the draft.
  const error = Object.assign(document.createElement("p"), { className: "error" });
  error.setAttribute("role", "alert");
  input.parentElement?.appendChild(error).append(message);
  form.addEventListener("input", () => error.remove(), { once: true });
  input.closest("details")?.setAttribute("open", "");
  input.focus({ preventScroll: true });
  error.scrollIntoView({ block: "center" });
}

/** The seat of a name that an earlier seat has, or -1. @param {ReturnType<typeof gameFromForm>} game */
function namesake({ sides }) {
  const keys = sides.flatMap((side) => side.players).map((_, i) => nameKey(form[`name${i}`].value));
  return keys.findIndex((key, seat) => key && keys.indexOf(key) < seat);
}

/** @param {ReturnType<typeof gameFromForm>} game @returns {Promise<string | undefined>} */
async function dateFault(game) {
  const { bad, future, undecided } = JSON.parse(form.dataset.dateFaults ?? "");
  const day = new Date(`${game.played_on}T00:00`);
  if (!(day.getFullYear() >= 1900)) return bad;
  if (day > new Date()) return future;
  const [{ isDecidedAtStart }, { gameOf }] = await Promise.all([
    import("../scoring/endings.js"),
    import("../scoring/facts.js"),
  ]);
  if (!isDecidedAtStart(gameOf({ ...game, deal: 1 }))) return undecided;
}

// If the post fails, the worker opens the empty table, which begins this game unchecked.
// So the faults that would outlast the game, in the standings, are looked for here.
form.addEventListener("submit", async (event) => {
  if (!navigator.serviceWorker?.controller) return;
  const game = gameFromForm(form);
  const seat = namesake(game);
  if (isKept || seat >= 0 || game.played_on) event.preventDefault();
  if (seat >= 0) {
    event.stopImmediatePropagation();
    return refuse(form[`name${seat}`], "Two players have this name: add an initial.");
  }
  const fault = game.played_on && (await dateFault(game));
  if (fault) return refuse(form.played_on, fault);
  sessionStorage.starting = JSON.stringify(game);
  sessionStorage.startingFor = form.scorebook.value;
  if (isKept) location.assign("/table");
  else if (event.defaultPrevented) form.submit();
});

/** Every game on this phone that is in play, the last used first. */
async function offerToResume() {
  const [{ current }, { viewOf }, { standings }, { onSheet }, { $, copy }] = await Promise.all([
    import("../table/connection/sync.js"),
    import("../table/state/outbox.js"),
    import("../words/wording.js"),
    import("../scoring/game.js"),
    import("../lib/dom.js"),
  ]);
  const games = Object.values(current().games).filter((game) => game.heard && !game.gone);
  for (const kept of games.sort((a, b) => b.used.localeCompare(a.used))) {
    const { card, game } = viewOf(kept);
    if (card.ending) continue;
    const link = $("#resume").appendChild(copy("resume"));
    link.href = `/score/${kept.key}`;
    $("span", link).append(`Hand ${onSheet(game, game.hands.length + 1)}: ${standings(card)}`);
  }
}

if (isKept) offerToResume();
