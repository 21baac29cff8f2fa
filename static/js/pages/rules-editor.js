// Hides each option while all the options that it needs are off.
import "../lib/every-page.js";

function hideIdleOptions() {
  for (const option of document.querySelectorAll("[data-needs]")) {
    option.hidden = option.dataset.needs
      .split(" ")
      .every((id) => !document.getElementById(id).value.trim());
  }
}

addEventListener("input", hideIdleOptions);
hideIdleOptions();
