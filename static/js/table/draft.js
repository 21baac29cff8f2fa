// The hand on this phone that the server does not have yet. It outlives a reload or a closed tab.
//   deal     what the server said when the taps began
//   entry    the taps so far, and `past`, the entry before each of them
//   unsent   a write that waits: the bids, or the whole hand
//   refused  why the server would not take that write
import { $ } from "./dom.js";
import { here, post } from "./live.js";
import { bidQuestion, blank, count, question, retrace } from "./questions.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const readDeal = () => JSON.parse($("next").dataset.deal);
export let latest = readDeal();
export let draft = null;
export const current = () => draft ?? { deal: latest, entry: blank(latest), past: [] };
export const isWaiting = () => Boolean(draft?.unsent?.whole && !draft.refused);
const name = `spades-${latest.game}`;

export function keep(next) {
  draft = next;
  try {
    if (draft) localStorage[name] = JSON.stringify(draft);
    else delete localStorage[name];
  } catch {} // With storage blocked, it lasts as long as the page.
}

export function load() {
  try {
    draft = JSON.parse(localStorage[name] ?? null);
  } catch {}
}

// `what` names the tap, for Undo.
export function tap(entry, what) {
  const { deal, entry: before, past } = current();
  const bidding = Boolean(bidQuestion(deal, before) || bidQuestion(deal, entry));
  keep({ ...current(), entry, past: [...past, { entry: before, what, bidding }] });
  if (!question(deal, entry) || (bidding && !bidQuestion(deal, entry))) queue(deal);
}

export function queue(deal) {
  const whole = !question(deal, draft.entry);
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const unsent = { whole, bids: draft.entry.bids, version: deal.version, nonce };
  keep({ ...draft, deal, unsent: bidQuestion(deal, draft.entry) ? null : unsent, refused: null });
}

export function untap() {
  const { entry, what } = draft.past.at(-1);
  const past = draft.past.slice(0, -1);
  keep(past.length ? { deal: draft.deal, entry, past } : null);
  if (draft && !same(entry.bids, draft.deal.bids)) queue(draft.deal);
  return what;
}

// After saved bids are undone, all but the last of them are taps again.
export function reopen(bids) {
  const past = retrace(latest, bids).map(([asked, entry]) => ({
    entry,
    what: `the bid for ${asked.name}`,
    bidding: true,
  }));
  const last = past.pop();
  if (past.length) keep({ deal: latest, entry: last.entry, past });
}

// Takes in the screen's new deal. Taps that it would make nonsense of stay with their old one.
export function catchUp() {
  latest = readDeal();
  if (draft && latest.thrownIn && latest.version > draft.deal.version && !draft.unsent?.whole)
    keep(null);
  if (!draft || draft.refused || latest.over || latest.number !== draft.deal.number) return;
  const { entry, past, unsent } = draft;
  if (same(latest.bids, entry.bids) && !bidQuestion(latest, entry)) {
    const tricks = past.filter((each) => !each.bidding);
    keep(
      tricks.length || unsent?.whole
        ? { deal: latest, entry, past: tricks, unsent: unsent?.whole ? unsent : null }
        : null,
    );
  } else if (same(latest.bids, draft.deal.bids)) keep({ ...draft, deal: latest });
}

// Posts what waits, in the fields of the page's own form. Resolves to the reply.
export async function send() {
  const { deal, entry, unsent } = draft;
  const fields = { number: deal.number, version: unsent.version, nonce: unsent.nonce };
  unsent.bids.forEach((bid, seat) => (fields[`bid${seat}`] = bid ?? ""));
  if (unsent.whole) {
    const { own, won } = count(deal, entry);
    for (const seat in own) fields[`own${seat}`] = own[seat];
    for (const side in won) fields[`won${side}`] = won[side];
  }
  const reply = await post(here, fields);
  if (!reply.fresh) return reply;
  if (draft && reply.status !== 200) keep({ ...draft, refused: reply.problem });
  else if (unsent.whole && draft?.unsent?.nonce === unsent.nonce) keep(null);
  else if (draft && !unsent.whole) {
    // Whatever was tapped meanwhile builds on the bids that this phone has just saved.
    const saved = readDeal().number === deal.number ? readDeal() : deal;
    const isNewer = draft.unsent && draft.unsent.nonce !== unsent.nonce;
    keep({
      ...draft,
      deal: saved,
      unsent: isNewer ? { ...draft.unsent, version: saved.version } : null,
    });
  }
  catchUp();
  return reply;
}
