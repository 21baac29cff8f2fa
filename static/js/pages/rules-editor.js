// Hides the options that have no effect, and shows what the server says of the form as it changes.
import "../lib/every-page.js";

const TYPING_PAUSE = 300;
const form = /** @type {HTMLFormElement} */ (document.querySelector(".editor"));
/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) =>
  /** @type {any} */ ([...within.querySelectorAll(selector)]);

/** @param {string} name */
function isOn(name) {
  return !form[name].closest("[hidden]") && !["", "False"].includes(form[name].value.trim());
}

function hideIdleOptions() {
  for (const option of all(".option")) {
    const { needs, unless } = option.dataset;
    option.hidden = Boolean((needs && !needs.split(" ").some(isOn)) || (unless && isOn(unless)));
  }
}

/** @param {AbortSignal} signal */
async function check(signal) {
  const options = all(".option [name]").map((/** @type {any} */ field) => [
    field.name,
    field.value,
  ]);
  const address = new URL(form.action);
  for (const [name, value] of options) address.searchParams.set(name, value);
  const reply = await fetch(address, { signal });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (!page.querySelector(".editor")) return;

  for (const part of all("[data-said]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && fresh.innerHTML !== part.innerHTML) part.replaceChildren(...fresh.childNodes);
  }
  for (const label of all(".option label")) {
    const name = `${label.getAttribute("for")}`;
    const [input, fresh] = [form[name], /** @type {HTMLElement} */ (page.getElementById(name))];
    const error = page.getElementById(`${name}-error`);
    document.getElementById(`${name}-error`)?.remove();
    input.setAttribute("aria-describedby", fresh.getAttribute("aria-describedby"));
    input.removeAttribute("aria-invalid");
    if (!error) continue;
    error.setAttribute("role", "alert");
    input.setAttribute("aria-invalid", "true");
    label.parentElement?.append(error);
    label.closest("details")?.setAttribute("open", "");
    if (input === document.activeElement) error.scrollIntoView({ block: "nearest" });
  }
}

let latest = new AbortController();
form.addEventListener("input", ({ target }) => {
  all("#notes-said")[0].textContent = form.notes.value;
  if (!(/** @type {Element} */ (target).closest(".option"))) return;
  hideIdleOptions();
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  // With no answer the page stays as it is, and sending the form checks it again.
  setTimeout(() => check(signal).catch(() => {}), TYPING_PAUSE);
});
hideIdleOptions();
