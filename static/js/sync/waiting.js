// Sends this phone's waiting hands from a page that is not the table.
import { hasUnsent } from "../game/copy.js";
import { $, parsed } from "../lib/dom.js";
import { keepPolling, request } from "../lib/server.js";
import { convertEarlierCopies } from "./earlier-releases.js";
import { openStore, phone } from "./store.js";
import { sync } from "./sync.js";

const countUnsent = () => [...phone.copies.values()].filter(hasUnsent).length;

/** Once a game has been sent, the scores on this page are old. Only that part is fetched again,
 * since a reload would lose the keyboard, or a tap that is on its way. */
async function refreshScores() {
  const stale = $("[data-shows-scores]");
  if (!stale) return false;
  const reply = await request(location.href).catch(() => null);
  stale.replaceWith($("[data-shows-scores]", parsed(reply?.text ?? "")) ?? stale);
  return true;
}

/** @param {() => void} onRefresh */
export async function sendWhatWaits(onRefresh) {
  await openStore();
  convertEarlierCopies();
  phone.onChange();
  keepPolling(async () => {
    const before = countUnsent();
    const isAnswered = await sync();
    if (countUnsent() < before && (await refreshScores())) onRefresh();
    return isAnswered;
  });
}
