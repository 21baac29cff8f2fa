// Small values that last until the tab is closed. A browser may block `sessionStorage`, and then
// nothing is remembered.

/** @param {string} name @returns {any} The value, or null. */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Every page works without it.
  }
}

export function forgetAll() {
  try {
    sessionStorage.clear();
  } catch {
    // Nothing was remembered.
  }
}
