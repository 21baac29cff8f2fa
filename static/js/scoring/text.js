const TURNS_TEXT =
  /[\u0590-\u08ff\u200f\u202a-\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Python's casefold, letter by letter. Only the dotless i would not come back from its capital.
 * @param {string} name */
export const nameKey = (name) =>
  name
    .replace(/[\u2018\u2019\u02bc\u2032\u00b4`]/g, "'")
    .normalize("NFKC")
    .replace(/[^ı]/gu, (letter) => letter.toLowerCase().toUpperCase().toLowerCase())
    .trim()
    .replace(/\s+/g, " ");

export const SAME_TEAM_NAME = "Two teams have this name: change one.";

/** The fault, if any, with each of a table's names. @param {string[]} names */
export function namesakes(names, fault = "Two players have this name: add an initial.") {
  const keys = names.map(nameKey);
  return keys.map((key, seat) => (key && keys.indexOf(key) < seat ? fault : ""));
}

/** @param {string} text */
export const isolated = (text) => (TURNS_TEXT.test(text) ? `\u2068${text}\u2069` : text);

/** @param {string} text */
export const unfenced = (text) => text.replace(/[\u2068\u2069]/g, "");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} number */
export const figure = (number) => String(number).replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : figure(number));

/** @param {number} number @param {string} noun */
export const quantity = (number, noun) =>
  `${number < 1000 ? number : number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {string[]} items */
export const listed = (items) =>
  [items.slice(0, -1).join(", "), items[items.length - 1]].filter(Boolean).join(" and ");
