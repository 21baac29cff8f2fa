// What each control on the table does. A control names its action in a `data-` attribute.
/** @import {Game} from "../scoring/types.js" */
import { same } from "../game/deals.js";
import * as moves from "../game/moves.js";
import { $, copy } from "../lib/dom.js";
import { request } from "../lib/server.js";
import { score, totalsOf } from "../scoring/scorecard.js";
import { phone, serverTime } from "../sync/store.js";
import { asFile } from "../sync/sync.js";
import { copyResults } from "./drawing/night.js";
import { fitPanel, MOVES } from "./drawing/panels.js";
import { fitSeats } from "./drawing/seats.js";
import { goElsewhere, playAgain, reaches, show, start, takeBackRematch } from "./night.js";
import { seatsOffer } from "./state/seats.js";
import { closePanel, kept, linkTo, tab, tap } from "./tab.js";

/** @param {(game: Game) => Game} change */
function move(change) {
  closePanel();
  tap("move", { move: change });
}

export function close() {
  closePanel();
  tap("correct");
}

/** What a stop, a misdeal or the next game's seats are about. */
function moment() {
  const card = score(kept().mine);
  return [card.game.hands.length, card.game.misdeals.length, card.ending, totalsOf(card)];
}

/** A form closes when what it is about has passed: a ruling's hand, or else the moment.
 * @param {string} name @param {HTMLFormElement} form @param {(entered: any) => void} submit */
function openForm(name, form, submit) {
  const opened = moment();
  closePanel();
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(form)));
  };
  $("#panel").append(form);
  document.body.dataset.form = name;
  tab.panelStands = () =>
    form.hand ? kept().mine.deals.includes(Number(form.hand.value)) : same(opened, moment());
  tap("correct");
  $("h2", form).focus();
}

/** @param {string} address @param {string} what */
export async function follow(address, what) {
  const isKept =
    new URL(address, location.href).pathname === "/" && navigator.serviceWorker?.controller;
  if (isKept || (await reaches(what))) location.assign(address);
}

/** @type {Record<string, (value: string, control: HTMLElement) => void>} */
export const ACTIONS = {
  key: (key) => tap("key", { key: Number.isNaN(Number(key)) ? key : Number(key) }),
  who: (seat) => tap("key", { key: Number(seat) }),
  seat: (seat) => tap("seat", { seat: Number(seat) }),
  side: (side) => tap("side", { side: Number(side) }),
  one: (side) => tap("oneBid", { side: Number(side) }),
  choice: (choice) => tap("choose", { choice }),
  game: show,
  do: (name) => BUTTONS[name](),

  panel(name) {
    const form = /** @type {HTMLFormElement} */ (copy(name));
    fitPanel(name, form, score(kept().mine));
    openForm(name, form, (entered) => move((game) => MOVES[name](game, entered, serverTime())));
  },

  seats(how) {
    const form = /** @type {HTMLFormElement} */ (copy("seats"));
    // With no server, the night's own names will do.
    const known = request(`${linkTo(kept().key)}/names`)
      .then(({ text }) => JSON.parse(text))
      .catch(() => []);
    const seated = fitSeats(form, seatsOffer(phone.games, kept(), how === "swap"), known);
    openForm("seats", form, () => start(seated(), { parent: kept() }));
  },

  deal(id, { dataset: { kind = "" } }) {
    if (!tab.screen?.canScore) return;
    if (kind === "paper")
      return follow(`${linkTo(kept().key)}/players#start`, "Changing the starting scores");
    closePanel();
    if (kind !== "hand") tab.row = { kind, deal: Number(id) };
    tap("correct", { deal: kind === "hand" ? Number(id) : null });
  },

  ruling(which) {
    const [kind, side] = which.split(" ");
    const number = tab.screen?.fix?.number ?? 0;
    move((game) => moves.withoutRuling(game, number, Number(side), kind));
  },
};

/** @type {Record<string, () => void>} */
const BUTTONS = {
  close,
  copy: copyResults,
  latest: goElsewhere,
  rematch: playAgain,
  redo: () => tap("redo"),
  back: () => move((game) => ({ ...game, dealer: moves.dealerAfter(game, -1) })),

  undo() {
    if (tab.row) return close();
    closePanel();
    if (tab.screen?.undoes === "rematch") takeBackRematch();
    else tap("undo");
  },

  delete() {
    const { kind = "", number = 0 } = tab.screen?.fix ?? {};
    move((game) =>
      kind === "misdeal" ? moves.withoutMisdeal(game, number) : moves.withoutHand(game, number),
    );
  },

  file: () => saveAsFile(kept().mine),
};

/** @param {Game} game */
export function saveAsFile(game) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(asFile(game))]));
  link.download = "spades-game.json";
  link.click();
}
