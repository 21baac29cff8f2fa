/** Whether two JSON values are equal, whatever the order of their keys.
 * @param {any} a @param {any} b @returns {boolean} */
export function isEqual(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isEqual(a[key], b[key]));
}
