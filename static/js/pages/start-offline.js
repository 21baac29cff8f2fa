// With the app kept on the phone, a game can begin, or be found again, with no server in reach.
import { $, all, list, set } from "../lib/dom.js";
import { newKey } from "../lib/keys.js";
import { namesakes } from "../scoring/text.js";
import { gameFromForm } from "./game-from-form.js";

const WEEK_MS = 7 * 24 * 3_600_000;
const form = $("form.seating");
const isKept = "kept" in form.dataset;

/** As the server does, until the next thing is typed. Two of a name would spoil the standings. */
function refuseNamesake() {
  const inputs = all(".seat input").filter((input) => input.offsetParent);
  const fault = namesakes(inputs.map((input) => input.value));
  const input = inputs.find((_, seat) => fault[seat]);
  if (!input) return false;
  $(".seat .error")?.remove();
  const error = input.parentElement.appendChild(document.createElement("p"));
  set(error, fault.find(Boolean) ?? "", { class: "error", role: "alert" });
  form.addEventListener("input", () => error.remove(), { once: true });
  input.focus();
  return true;
}

// The game keeps one id until its table opens, so a lost reply cannot make two. If the post fails,
// the worker opens the empty table, which begins this game.
form.addEventListener("submit", (/** @type {Event} */ event) => {
  if (refuseNamesake()) return event.preventDefault();
  const game = gameFromForm(form);
  const last = JSON.parse(sessionStorage.starting ?? "{}");
  const id = JSON.stringify(last.game) === JSON.stringify(game) ? last.id : newKey();
  form.game_id.value = id;
  sessionStorage.starting = JSON.stringify({ id, game, scorebook: form.scorebook.value });
  if (!isKept) return;
  event.preventDefault();
  location.assign("/table");
});

/** Each game that only this phone has whole, the last used first. With no server, those in play too. */
async function offerThisPhonesGames() {
  if (!Object.keys(localStorage).some((key) => key.startsWith("spades."))) return;
  const { phone, readAll } = await import("../sync/store.js");
  const { isUnsent } = await import("../game/kept.js");
  const { score } = await import("../scoring/scorecard.js");
  const { standings } = await import("../words/wording.js");
  phone.onChange = () => {
    const games = [...phone.games.values()].filter((kept) => {
      if (kept.withdrawnTo) return false;
      if (kept.gone || kept.refusal) return isUnsent(kept) && Date.now() - kept.usedAt < WEEK_MS;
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
  addEventListener("refreshed", phone.onChange);
  readAll();
  phone.onChange();
}

offerThisPhonesGames().catch(() => {});
