// The server's clock, so that phones agree on the time even where their own clocks are wrong.
const KEY = "spades.skew";
const TOLERANCE_MS = 2000;

let skew = 0;
try {
  skew = Number(localStorage.getItem(KEY));
} catch {
  // Storage is blocked, so the first reply will set the clock.
}

export const serverTime = () => Date.now() + skew;

/** @param {number} time It comes from a reply's Date header, which gives whole seconds. */
export function noteServerTime(time) {
  const measured = time + 500 - Date.now();
  if (!(Math.abs(measured - skew) > TOLERANCE_MS)) return;
  skew = measured;
  try {
    localStorage.setItem(KEY, `${skew}`);
  } catch {
    // This page still has the right time.
  }
}
