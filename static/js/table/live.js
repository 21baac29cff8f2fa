// Talks to the server, and swaps in the parts of the screen that it sends back.
import { $, make, patch } from "./dom.js";
import "../lib/every-page.js";

export const here = location.pathname;

const POLL_MS = 2000;
const PATIENCE_MS = 8000;
let polling = null;

async function swapIn(html) {
  const page = make("template", {});
  page.innerHTML = html;
  // The totals are what the table is waiting for, so they are painted before the rest is laid out.
  const tally = page.content.getElementById("tally");
  if (!document.hidden && !tally.isEqualNode($("tally"))) {
    patch($("tally"), tally.cloneNode(true));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  }
  for (const part of page.content.querySelectorAll("[data-live]")) patch($(part.id), part);
}

// Resolves to {status, fresh, problem}. Fresh: the screen is new. Status 0: no answer came.
async function ask(url, options, stop = new AbortController()) {
  const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  try {
    const reply = await fetch(url, {
      ...options,
      signal: stop.signal,
      headers: { "X-Live": "1", ...options.headers },
    });
    const text = await reply.text();
    const fresh = text.includes('id="tally"');
    if (fresh) await swapIn(text);
    // Our own errors are plain text; a proxy's are not.
    const plain = reply.headers.get("Content-Type")?.startsWith("text/plain")
      ? text
      : "No connection.";
    return { status: reply.status, fresh, problem: fresh ? $("notice").dataset.problem : plain };
  } catch {
    return { status: 0, problem: "No connection." };
  } finally {
    clearTimeout(timer);
  }
}

export async function post(url, fields) {
  polling?.abort("overtaken"); // Its answer could be older than this write's.
  const send = () =>
    ask(url, {
      method: "POST",
      body: new URLSearchParams({ ...fields, csrf_token: $("undo-form").csrf_token.value }),
    });
  const reply = await send();
  if (reply.status !== 400) return reply;
  await ask(here, {}); // The cookie is gone: get a new token, and try once more.
  return send();
}

export async function poll() {
  if (polling) return null;
  const stop = (polling = new AbortController());
  const headers = { "If-None-Match": `W/"${$("heading").dataset.version}"` };
  const reply = await ask(`${here}/live`, { headers }, stop);
  polling = null;
  if (stop.signal.reason === "overtaken") return null;
  return { ...reply, problem: reply.fresh || reply.status === 304 ? "" : reply.problem };
}

// Calls `tick` for as long as the page is in view, and keeps the screen awake where that is allowed.
export function whileVisible(tick) {
  const ifVisible = () => document.hidden || tick();
  const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  setInterval(ifVisible, POLL_MS);
  addEventListener("online", ifVisible);
  document.addEventListener("visibilitychange", () => (stayAwake(), ifVisible()));
  stayAwake();
}
