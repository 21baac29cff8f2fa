// A hand that the first release's page left in this phone's storage.
/** @import {Kept} from "../state/types.js" */
import { handAt } from "../../scoring/facts.js";
import { viewOf } from "../state/outbox.js";
import { countTricks, tappedHand } from "../state/questions.js";
import { current, dispatch, request } from "./sync.js";

/** Posts it as that page would have. Where the game differs, the player decides.
 * @param {Kept} kept @param {string} name */
export async function replay({ uid, key }, name) {
  const { deal: pad, entry: taps, unsent } = JSON.parse(localStorage[name]);
  if (unsent) {
    const body = new URLSearchParams({
      number: pad.number,
      version: unsent.version,
      nonce: unsent.nonce,
    });
    for (const [seat, bid] of unsent.bids.entries()) body.set(`bid${seat}`, bid ?? "");
    const { own, won } = unsent.whole ? countTricks(pad, taps) : { own: {}, won: {} };
    for (const [seat, tricks] of Object.entries(own)) body.set(`own${seat}`, `${tricks}`);
    for (const [side, tricks] of Object.entries(won)) body.set(`won${side}`, `${tricks}`);
    const response = await request(`/score/${key}`, { method: "POST", body });
    if (!(await response.text()).includes('id="tally"')) return;
    if (!response.ok && localStorage[name]) {
      const { game, ledger } = viewOf(current().games[uid]);
      const deal = game.deals[pad.number - 1] ?? ledger.facts.deal + pad.number - game.deals.length;
      const now = tappedHand(pad, taps, handAt(ledger.facts, 0));
      const cause = `Hand ${pad.number} was waiting on this phone, and the game has changed since.`;
      dispatch("halt", uid, { cause, commands: [{ type: "edit", deal, was: [], now }] });
    }
  }
  localStorage.removeItem(name);
}
