// Hides the options that have no effect, and shows what the server says of the form as it changes.
import { $, all, parsed, set } from "../lib/dom.js";
import "../lib/every-page.js";

const TYPING_PAUSE = 300;
const form = $(".editor");

/** @param {string} name */
function isOn(name) {
  return !form[name].closest("[hidden]") && !["", "False"].includes(form[name].value.trim());
}

function hideIdleOptions() {
  for (const option of all(".option")) {
    const { needs, unless } = option.dataset;
    const isIdle = needs && !needs.split(" ").some(isOn);
    option.hidden = isIdle || (unless && isOn(unless));
  }
}

/** @param {AbortSignal} signal */
async function check(signal) {
  const address = new URL(form.action);
  for (const { name, value } of all(".group [name]")) address.searchParams.set(name, value);
  if (form.elements.name.value) address.searchParams.set("name", form.elements.name.value);
  const reply = await fetch(address, { signal });
  const page = parsed(await reply.text());
  if (!$(".editor", page)) return;

  for (const part of all("[data-said]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && fresh.innerHTML !== part.innerHTML) part.replaceChildren(...fresh.childNodes);
  }
  for (const input of all(".option [aria-describedby]")) {
    const error = $(`#${input.id}-error`, page);
    $(`#${input.id}-error`)?.remove();
    set(input, null, {
      "aria-invalid": error && "true",
      "aria-describedby": error?.id ?? `${input.id}-help`,
    });
    if (!error) continue;
    error.setAttribute("role", "alert");
    input.closest(".field").append(error);
    input.closest("details").open = true;
    if (input === document.activeElement) error.scrollIntoView({ block: "nearest" });
  }
}

let latest = new AbortController();
form.addEventListener("input", () => {
  $("#notes-said").textContent = form.notes.value;
  hideIdleOptions();
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  // With no answer the page stays as it is, and sending the form checks it again.
  setTimeout(() => check(signal).catch(() => {}), TYPING_PAUSE);
});
hideIdleOptions();
