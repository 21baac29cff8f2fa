// Sends this phone's waiting hands from a page that is not the table.
import { isUnsent } from "../game/kept.js";
import { $, parsed } from "../lib/dom.js";
import { keepPolling, request } from "../lib/server.js";
import { convertOutboxes } from "./earlier-releases.js";
import { phone, readAll } from "./store.js";
import { sync } from "./sync.js";

const unsent = () => [...phone.games.values()].filter(isUnsent).length;

/** Once a game has been sent, the scores on this page are old. A reload would lose the keyboard,
 * or a tap that is on its way. @param {() => void} onRefresh */
export function sendWhatWaits(onRefresh) {
  readAll();
  convertOutboxes();
  keepPolling(async () => {
    const before = unsent();
    await sync();
    const stale = $("[data-shows-scores]");
    if (!stale || unsent() >= before) return;
    const reply = await request(location.href).catch(() => null);
    stale.replaceWith($("[data-shows-scores]", parsed(reply?.text ?? "")) ?? stale);
    onRefresh();
  });
}
