// Where the service worker has the app, a game can begin, or be found again, with no server in reach.
import { $, all, list, set } from "../lib/dom.js";
import { mayHoldGames } from "../lib/every-page.js";
import { newKey } from "../lib/keys.js";
import { recall, remember } from "../lib/tab-storage.js";
import { namesakes, SAME_TEAM_NAME } from "../scoring/text.js";
import { gameFromForm } from "./game-from-form.js";

const WEEK_MS = 7 * 24 * 3_600_000;
const form = $("form.seating");
const isOfflinePage = "offline" in form.dataset;

/** As the server does, until the next thing is typed. Two of a name would spoil the standings.
 * @param {string} boxes A selector. @param {string} [fault] */
function refuseNamesake(boxes, fault) {
  const inputs = all(boxes).filter((input) => input.offsetParent);
  const faults = namesakes(
    inputs.map((input) => input.value),
    fault,
  );
  const input = inputs.find((_, index) => faults[index]);
  if (!input) return false;
  $(".error", input.parentElement)?.remove();
  const error = input.parentElement.appendChild(document.createElement("p"));
  set(error, faults.find(Boolean) ?? "", { class: "error", role: "alert" });
  form.addEventListener("input", () => error.remove(), { once: true });
  input.focus();
  return true;
}

// The game keeps one id until its table opens, so a lost reply cannot make two. If the post fails,
// the worker opens the empty table, which begins this game.
form.addEventListener("submit", (/** @type {Event} */ event) => {
  const hasNamesakes =
    refuseNamesake(".seat input") || refuseNamesake(".team input", SAME_TEAM_NAME);
  if (hasNamesakes) return event.preventDefault();
  const game = gameFromForm(form);
  const last = recall("starting") ?? {};
  const id = JSON.stringify(last.game) === JSON.stringify(game) ? last.id : newKey();
  form.game_id.value = id;
  remember("starting", { id, game, scorebook: form.scorebook.value });
  if (!isOfflinePage) return;
  event.preventDefault();
  location.assign("/table");
});

/** Offers each game that only this phone has whole, the last used first. With no server, it offers
 * the games in play too. */
async function offerThisPhonesGames() {
  if (!(await mayHoldGames())) return;
  const { phone, loadCopies } = await import("../sync/store.js");
  const { hasUnsent, isLinkDead } = await import("../game/copy.js");
  const { score } = await import("../scoring/scorecard.js");
  const { standings } = await import("../words/wording.js");
  phone.onChange = () => {
    const copies = [...phone.copies.values()].filter((copy) => {
      if (copy.link.state === "withdrawing") return false;
      const isStuck = isLinkDead(copy) || copy.sync.state === "refused";
      if (isStuck) return hasUnsent(copy) && Date.now() - copy.usedAt < WEEK_MS;
      return hasUnsent(copy) || (isOfflinePage && !score(copy.mine).ending);
    });
    copies.sort((a, b) => b.usedAt - a.usedAt);
    const banners = copies.map(({ key, mine }) => {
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
  loadCopies();
  phone.onChange();
}

offerThisPhonesGames().catch(() => {});
