// The game that the new-game form stands for, as the server would start it.
import { $ } from "../lib/dom.js";

export const SWITCHES = ["win_score", "blind_nil_win", "ten_bid_win"];

/** @param {HTMLFormElement} form */
export function choices(form) {
  const { rules = "{}", counts = "" } = $("[name=rules]:checked", form)?.dataset ?? {};
  const { sides, seats } = $("[name=table] :checked", form).dataset;
  return { rules, counts, sides: `${sides}`.split(","), seats: `${seats}`.split(",") };
}

/** @param {HTMLFormElement} form */
export function gameFromForm(form) {
  const { rules, counts, sides, seats } = choices(form);
  const sent = new FormData(form);
  /** @param {string} name */
  const text = (name) => `${sent.get(name) ?? ""}`.trim().replace(/\s+/g, " ");
  /** @param {string} name */
  const number = (name) => {
    const typed = Number.parseInt(text(name).replace("−", "-"), 10);
    return text(`${name}-sign`) === "-" ? 0 - Math.abs(typed) : typed;
  };
  /** @param {string} kind @param {number} side */
  const counted = (kind, side) => (counts.includes(kind) ? number(kind + side) || 0 : 0);

  const all = { ...JSON.parse(form.dataset.rules ?? ""), ...JSON.parse(rules) };
  for (const option of SWITCHES) {
    const value = number(`${text("rules")}-${option}`);
    all[option] = Number.isNaN(value) ? null : value;
  }
  const names = seats.map((_, seat) => text(`name${seat}`));
  return {
    rules: all,
    sides: sides.map((_, side) => ({
      players: names.filter((_, seat) => seat % sides.length === side),
      name: seats.length > sides.length ? text(`team${side}`) : "",
      start_score: number(`score${side}`) || 0,
      start_bags: counted("bags", side),
      start_sets: counted("sets", side),
    })),
    dealer: Math.min(number("dealer"), seats.length - 1),
    start_hands: number("start_hands") || 0,
  };
}
