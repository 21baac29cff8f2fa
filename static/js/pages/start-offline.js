// With the app kept on the phone, a game can begin, or be found again, with no server in reach.
import { newKey } from "../lib/keys.js";
import { nameKey } from "../scoring/text.js";
import { gameFromForm } from "./game-from-form.js";

const WEEK_MS = 7 * 24 * 3_600_000;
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
  const { isDecidedAtStart } = await import("../scoring/endings.js");
  const { whole } = await import("../game/deals.js");
  if (!isDecidedAtStart(whole(game))) return undecided;
}

// The game keeps one id until its table opens, so a lost reply cannot make two. If the post fails,
// the worker opens the empty table, which begins this game unchecked. So the faults that would
// outlast the game, in the standings, are looked for here.
form.addEventListener("submit", async (event) => {
  const game = gameFromForm(form);
  const last = JSON.parse(sessionStorage.starting ?? "{}");
  const id = JSON.stringify(last.game) === JSON.stringify(game) ? last.id : newKey();
  form.game_id.value = id;
  sessionStorage.starting = JSON.stringify({ id, game, scorebook: form.scorebook.value });
  if (!navigator.serviceWorker?.controller) return;
  const seat = namesake(game);
  if (isKept || seat >= 0 || game.played_on) event.preventDefault();
  if (seat >= 0) return refuse(form[`name${seat}`], "Two players have this name: add an initial.");
  const fault = game.played_on && (await dateFault(game));
  if (fault) return refuse(form.played_on, fault);
  if (isKept) location.assign("/table");
  else if (event.defaultPrevented) form.submit();
});

/** Each game that only this phone has whole, the last used first. With no server, those in play too. */
async function offerThisPhonesGames() {
  if (!Object.keys(localStorage).some((key) => key.startsWith("spades."))) return;
  const { phone, readAll } = await import("../sync/store.js");
  const { isUnsent } = await import("../game/kept.js");
  const { score } = await import("../scoring/scorecard.js");
  const { standings } = await import("../words/wording.js");
  const { $, list, set } = await import("../lib/dom.js");
  phone.onChange = () => {
    const games = [...phone.games.values()].filter((kept) => {
      if (kept.withdrawnTo) return false;
      if (kept.gone) return isUnsent(kept) && Date.now() - kept.usedAt < WEEK_MS;
      return isUnsent(kept) || (isKept && !score(kept.mine).ending);
    });
    games.sort((a, b) => b.usedAt - a.usedAt);
    const banners = games.map(({ key, mine }) => {
      const card = score(mine);
      const state = card.ending ? "Final" : `Hand ${mine.start_hands + mine.hands.length + 1}`;
      return {
        href: `/score/${key}`,
        verb: card.ending ? "Not sent yet" : "Resume",
        text: `${state}: ${standings(card)}`,
      };
    });
    list($("#on-phone"), "resume", banners, (link, { href, verb, text }) => {
      set(link, null, { href });
      set($("b", link), verb);
      set($("span", link), text);
    });
    const told = $("#resume a");
    if (told) told.hidden = banners.some(({ href }) => href === told.getAttribute("href"));
  };
  readAll();
  phone.onChange();
}

offerThisPhonesGames().catch(() => {});
