// The seats for the next game: the same, the winners staying, or other partners.
/** @import {Facts, Game} from "../../scoring/types.js" */
/** @import {Kept} from "../state/types.js" */
import { $, all, list, set } from "../../lib/dom.js";
import { dealerSeat, hasPartners, players, seatNames, sideNames } from "../../scoring/game.js";
import { nameKey } from "../../scoring/text.js";
import { viewOf } from "../state/outbox.js";
import { offer } from "./panels.js";

/** @param {Game} game @param {string[]} seated @param {string[]} teams */
export const nextGame = (
  game,
  seated = players(game),
  teams = game.sides.map(({ name }) => name),
) => ({
  rules: game.rules,
  dealer: dealerSeat(game),
  sides: teams.map((name, side) => ({
    players: seated.filter((_, seat) => seat % teams.length === side),
    ...{ name, start_score: 0, start_bags: 0, start_sets: 0 },
  })),
});

/** Each other pairing, by as little changing of chairs as will do. @param {string[]} seated */
function pairings(seated) {
  const [a, b, c, d, e, f] = seated;
  return seated.length === 4
    ? [
        [a, b, d, c],
        [a, c, b, d],
      ]
    : [
        [a, b, c, e, f, d],
        [a, b, c, f, d, e],
      ];
}

/** Fits the form to the game, and returns what reads the next game from it.
 * @param {HTMLFormElement} form @param {Kept} kept @param {boolean} isSwap
 * @param {Promise<string[]>} more The names that the server knows. @returns {() => Facts} */
export function fitSeats(form, kept, isSwap, more) {
  const { game, card } = viewOf(kept);
  const stays = (/** @type {number} */ side) => isSwap || (card.ending?.winner ?? side) === side;
  set($("h2", form), isSwap ? "Swap partners" : "Winners stay");
  list($(".sides", form), "seat-side", game.sides, (box, { name, players: names }, side) => {
    set(box, null, { class: `stack s${side}` });
    const [team, ...inputs] = all("input", box);
    team.hidden = isSwap || !game.sides.some((each) => each.name) || !hasPartners(game);
    team.value = stays(side) && !isSwap ? name : "";
    for (const [place, input] of inputs.entries()) {
      if (place >= names.length) input.remove();
      input.value = (stays(side) && names[place]) || "";
      const seat = side + place * game.sides.length;
      set(input, null, { name: `name${seat}`, "aria-label": `Player ${seat + 1}` });
      if (!stays(side)) input.placeholder = "Challenger";
    }
  });
  const inputs = players(game).map((_, seat) => $(`[name=name${seat}]`, form));
  const typed = (/** @type {any[]} */ boxes) =>
    boxes.map((box) => box.value.trim().replace(/\s+/g, " "));
  const read = () => nextGame(game, typed(inputs), typed(all(".team", form)));
  let known = kept.heard?.night.names ?? [];

  function draw() {
    const keys = typed(inputs).map(nameKey);
    for (const [seat, key] of keys.entries()) {
      const isTwice = key && keys.indexOf(key) < seat;
      inputs[seat].setCustomValidity(isTwice ? "Two players have this name: add an initial." : "");
    }
    // Those who have just lost come last. Nobody moves when another is picked.
    const last = players(game).map(nameKey);
    const staying = last.filter((_, seat) => stays(seat % game.sides.length));
    const free = known.filter((name) => !isSwap && !staying.includes(nameKey(name)));
    free.sort((a, b) => +last.includes(nameKey(a)) - +last.includes(nameKey(b)));
    const chips = free.map((name) => ({ name, isSeated: keys.includes(nameKey(name)) }));
    list($(".names", form), "button", chips, (chip, { name, isSeated }) =>
      set(chip, name, { "aria-pressed": `${isSeated}` }),
    );
    const names = seatNames({ ...game, ...read() });
    set($(".intro", form), `Clockwise: ${names.join(", ")}. ${names[dealerSeat(game)]} deals.`);
  }

  const ways = isSwap && players(game).every(Boolean) ? pairings(players(game)) : [];
  const unnamed = game.sides.map(() => "");
  const label = (/** @type {string[]} */ way) =>
    sideNames({ ...game, ...nextGame(game, way, unnamed) }).join(" v ");
  offer(
    $("label:has([name=pairing])", form),
    ways.map((way, i) => [i, label(way)]),
  );
  form.oninput = ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name === "pairing")
      for (const [seat, input] of inputs.entries()) input.value = ways[+value][seat];
    draw();
  };
  $(".names", form).onclick = (/** @type {any} */ { target }) => {
    if (target.tagName !== "BUTTON") return;
    const seated = inputs.find(
      (input) => nameKey(input.value.trim()) === nameKey(target.textContent),
    );
    const seat = seated ?? all(".sides [name^=name]", form).find((input) => !input.value.trim());
    if (seat) seat.value = seated ? "" : target.textContent;
    draw();
  };
  queueMicrotask(() => $("[name=pairing]", form)?.click());
  more.then((names) => {
    known = [...new Set([...known, ...names])];
    draw();
  });
  draw();
  return read;
}
