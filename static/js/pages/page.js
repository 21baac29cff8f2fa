// What the pages away from the table need: local times, copying and printing.
import "../lib/every-page.js";

const all = (selector) => document.querySelectorAll(selector);

for (const time of all("time")) {
  const style =
    time.dataset.style === "day"
      ? { dateStyle: "full" }
      : { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString(undefined, style);
}

for (const button of all("[data-print], [data-copy]")) {
  button.hidden = false;
  button.onclick = () => {
    if ("print" in button.dataset) return print();
    getSelection().selectAllChildren(button.previousElementSibling);
    // Plain HTTP has no clipboard API, and this works on both.
    button.textContent = document.execCommand("copy") ? "Copied" : "Copy the selected text";
  };
}

for (const input of all("[data-max-mb]")) {
  const max = input.dataset.maxMb;
  input.onchange = () =>
    input.setCustomValidity(
      input.files[0]?.size > max * 2 ** 20 ? `A file can be ${max} MB at most.` : "",
    );
}

// For browsers that print the address whatever the style sheet says: it is a key.
const { pathname, search } = location;
addEventListener("beforeprint", () => history.replaceState(null, "", "/"));
addEventListener("afterprint", () => history.replaceState(null, "", pathname + search));
