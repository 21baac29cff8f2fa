/** Keeps the screen on. The lock ends whenever the page is hidden, and WebKit grants it only inside
 * a tap, so it is asked for at each of those. */
export function stayAwake() {
  let isHeld = false;
  async function ask() {
    if (isHeld || document.hidden) return;
    isHeld = true;
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (lock) await new Promise((released) => lock.addEventListener("release", released));
    isHeld = false;
  }
  for (const type of ["visibilitychange", "click", "keydown"]) document.addEventListener(type, ask);
  ask();
}
