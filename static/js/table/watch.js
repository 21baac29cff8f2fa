// The watch view: follows the game, and then its rematch.
import { $, fill, make, say } from "./dom.js";
import { poll, whileVisible } from "./live.js";

whileVisible(async () => {
  const reply = await poll();
  if (!reply) return;
  fill(
    $("trouble"),
    reply.problem ? [make("span", {}, `${reply.problem} This score may be out of date.`)] : [],
  );
  if (!reply.fresh) return;
  say($("notice").dataset.say);
  if ($("later-game")) location.replace($("later-game").href);
});
