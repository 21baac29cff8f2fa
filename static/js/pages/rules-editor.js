// Asks the server about the form as it changes, and shows the answer: the faults, the preview,
// and which options have no effect. The form works without this too.
import { $, all, parsed, set } from "../lib/dom.js";
import "../lib/every-page.js";

const TYPING_PAUSE_MS = 300;
const form = $(".editor");

/** @param {Document} page */
function hideIdleQuestions(page) {
  for (const question of all(".question")) {
    question.hidden = !!$(`#${question.id}[data-idle]`, page);
  }
}

/** @param {Document} page */
function refreshWords(page) {
  for (const part of all("[data-said]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && fresh.innerHTML !== part.innerHTML) part.replaceChildren(...fresh.childNodes);
  }
}

/** @param {Document} page */
function showFaults(page) {
  for (const input of all(".question .field [id]:not(p)")) {
    const error = $(`#${input.id}-error`, page);
    $(`#${input.id}-error`)?.remove();
    set(input, null, {
      "aria-invalid": error && "true",
      "aria-describedby": (error ?? $(`#${input.id}-help`))?.id,
    });
    if (!error) continue;
    error.setAttribute("role", "alert");
    input.closest(".field").append(error);
    input.closest("details")?.setAttribute("open", "");
    if (input === document.activeElement) error.scrollIntoView({ block: "nearest" });
  }
}

/** @param {AbortSignal} signal */
async function check(signal) {
  const address = new URL(form.action);
  for (const [name, value] of new FormData(form)) {
    if (!["csrf_token", "shown"].includes(name)) address.searchParams.set(name, `${value}`);
  }
  const reply = await fetch(address, { signal });
  const page = parsed(await reply.text());
  if (!$(".editor", page)) return;
  hideIdleQuestions(page);
  refreshWords(page);
  showFaults(page);
}

let latest = new AbortController();
form.addEventListener("input", () => {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  // With no answer the page stays as it is, and sending the form checks it again.
  setTimeout(() => check(signal).catch(() => {}), TYPING_PAUSE_MS);
});
hideIdleQuestions(document);
