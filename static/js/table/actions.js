// What each control on the table does. A control names its action in a `data-` attribute.
/** @import {Game} from "../scoring/types.js" */
/** @import {Entered} from "./state/panels.js" */
import { isEqual } from "../game/equal.js";
import { toFile } from "../game/file.js";
import { dealerAfter, deleteHand, removeMisdeal, removeRuling } from "../game/moves.js";
import { $, fromTemplate } from "../lib/dom.js";
import { request } from "../lib/server.js";
import { score, totalsOf } from "../scoring/scorecard.js";
import { serverTime } from "../sync/clock.js";
import { phone } from "../sync/store.js";
import { copyResults } from "./drawing/night.js";
import { drawPanel, enteredIn } from "./drawing/panels.js";
import { drawSeats } from "./drawing/seats.js";
import {
  goToOtherGame,
  playAgain,
  reachServer,
  showCopy,
  startGame,
  takeBackRematch,
} from "./night.js";
import { PANEL_MOVES } from "./state/panels.js";
import { seatsOffer } from "./state/seats.js";
import { closePanel, hasPanel, liftScored, linkTo, shownCopy, tab, tap } from "./tab.js";

/** @param {(game: Game) => Game} change */
function move(change) {
  closePanel();
  tap("move", { move: change });
}

export function closeWhatIsOpen() {
  closePanel();
  tap("correct");
}

/** A panel is about the game as it stood when the panel opened, and closes if another phone changes
 * that. @param {string} name @param {HTMLFormElement} form @param {(entered: Entered) => void} submit */
function openPanel(name, form, submit) {
  function moment() {
    const card = score(shownCopy().mine);
    return [card.game.hands.length, card.game.misdeals.length, card.ending, totalsOf(card)];
  }
  const opened = moment();
  closePanel();
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(enteredIn(form));
  };
  $("#panel").append(form);
  document.body.dataset.form = name;
  tab.isPanelValid = () => isEqual(opened, moment());
  tap("correct");
  $("h2", form).focus();
}

/** The new-game page opens with no server, where the service worker has it.
 * @param {string} address @param {string} what */
export async function followLink(address, what) {
  const isHome = new URL(address, location.href).pathname === "/";
  const opensOffline = isHome && navigator.serviceWorker?.controller;
  if (opensOffline || (await reachServer(what))) location.assign(address);
}

/** @type {Record<string, (value: string, control: HTMLElement) => void>} */
export const ACTIONS = {
  key: (key) => tap("key", { key: Number.isNaN(Number(key)) ? key : Number(key) }),
  who: (seat) => tap("key", { key: Number(seat) }),
  seat: (seat) => tap("seat", { seat: Number(seat) }),
  side: (side) => tap("side", { side: Number(side) }),
  one: (side) => tap("oneBid", { side: Number(side) }),
  choice: (choice) => tap("choose", { choice }),
  game: showCopy,
  do: (name) => BUTTONS[name](),

  panel(name) {
    const form = /** @type {HTMLFormElement} */ (fromTemplate(name));
    drawPanel(name, form, score(shownCopy().mine));
    openPanel(name, form, (entered) =>
      move((game) => PANEL_MOVES[name](game, entered, serverTime())),
    );
  },

  seats(how) {
    const form = /** @type {HTMLFormElement} */ (fromTemplate("seats"));
    // With no server, the night's own names will do.
    const knownNames = request(`${linkTo(shownCopy().key)}/names`)
      .then(({ text }) => JSON.parse(text))
      .catch(() => []);
    const offer = seatsOffer(phone.copies, shownCopy(), how === "swap");
    const readGame = drawSeats(form, offer, knownNames);
    openPanel("seats", form, () => startGame(readGame(), { parent: shownCopy() }));
  },

  /** A row of the sheet has its hand's id in `data-deal`. */
  deal(id, { dataset: { kind = "" } }) {
    if (!tab.screen?.canScore) return;
    if (kind === "paper") {
      return followLink(`${linkTo(shownCopy().key)}/players#start`, "Changing the starting scores");
    }
    closePanel();
    if (kind !== "hand") tab.openRow = { kind, handId: Number(id) };
    tap("correct", { handId: kind === "hand" ? Number(id) : null });
  },

  ruling(which) {
    const [kind, side] = which.split(" ");
    const number = tab.screen?.openRow?.number ?? 0;
    move((game) => removeRuling(game, number, Number(side), kind));
  },
};

/** @type {Record<string, () => void>} */
const BUTTONS = {
  close: closeWhatIsOpen,
  copy: copyResults,
  latest: goToOtherGame,
  lift: liftScored,
  rematch: playAgain,
  redo: () => tap("redo"),
  back: () => move((game) => ({ ...game, dealer: dealerAfter(game, -1) })),

  /** With a panel open, a player who taps Undo means "back". */
  undo() {
    if (tab.openRow || hasPanel()) closeWhatIsOpen();
    else if (tab.screen?.undoes === "rematch") takeBackRematch();
    else tap("undo");
  },

  delete() {
    const { kind = "", number = 0 } = tab.screen?.openRow ?? {};
    move((game) => (kind === "misdeal" ? removeMisdeal(game, number) : deleteHand(game, number)));
  },

  /** A phone names a download by its type, whatever name it is given. */
  file() {
    const file = new Blob([JSON.stringify(toFile(shownCopy().mine))], { type: "application/json" });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = "spades-game.json";
    link.click();
  },
};
