// The menu closes on Escape, and on a tap anywhere but its own button.
const menu = document.querySelector(".menu");
addEventListener("click", ({ target }) => target.closest(".menu summary") || (menu.open = false));
addEventListener("keydown", ({ key }) => key === "Escape" && (menu.open = false));
