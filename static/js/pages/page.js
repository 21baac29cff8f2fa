// What the pages away from the table need: local times, copying and printing.
import { $, all, copyText } from "../lib/dom.js";
import "../lib/every-page.js";

function showLocalTimes() {
  for (const time of all("time")) {
    /** @type {Intl.DateTimeFormatOptions} */
    const style =
      time.dataset.style === "day"
        ? { dateStyle: "full" }
        : { dateStyle: "medium", timeStyle: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, style);
  }
}
showLocalTimes();
addEventListener("refreshed", showLocalTimes);

document.body.classList.add("scripted");
addEventListener("click", (/** @type {any} */ { target }) => {
  if (target.matches("[data-print]")) print();
  if (target.matches("[data-copy]")) copyText(target.previousElementSibling, target);
});

// The server may cut off a file that is far too large, and the browser would not say why.
for (const input of all("[data-max-mb]")) {
  const checkSize = (/** @type {Event} */ event) => {
    const isTooLarge = input.files[0]?.size > input.dataset.maxMb * 2 ** 20;
    $("#too-large").hidden = !isTooLarge;
    if (isTooLarge) event.preventDefault();
  };
  input.form.addEventListener("change", checkSize);
  input.form.addEventListener("submit", checkSize);
}

// Safari prints the address whatever the style sheet says, and a score link is a key. The same
// page's watch link stands in, so a reload still works if `afterprint` never comes.
for (const { dataset } of all("[data-watch]")) {
  const address = location.href;
  const printable = address.replace(/\/score\/[\w-]+/, dataset.watch);
  addEventListener("beforeprint", () => history.replaceState(null, "", printable));
  addEventListener("afterprint", () => history.replaceState(null, "", address));
}
