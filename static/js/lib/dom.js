// Filling in the templates' own markup, and touching only what differs.

/** @param {string} selector @param {ParentNode} within @returns {any} */
export const $ = (selector, within = document) => within.querySelector(selector);

/** @param {string} selector @param {ParentNode} within @returns {any[]} */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** @param {string} name @returns {HTMLElement} */
export const fromTemplate = (name) =>
  $(`template[data-name=${name}]`).content.firstElementChild.cloneNode(true);

/**
 * Sets an element's text, if that is given, and its attributes. False or null removes one.
 * @param {Element} element @param {string | null} text @param {Record<string, unknown>} attributes
 */
export function set(element, text, attributes = {}) {
  if (text !== null && element.textContent !== text) element.textContent = text;
  for (const [name, value] of Object.entries(attributes)) {
    const wanted = value === false || value == null ? null : `${value}`;
    if (wanted === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== wanted) element.setAttribute(name, wanted);
  }
}

/** Plain HTTP has no clipboard API, and this works on both. @param {Element} source @param {Element} button */
export function copyText(source, button) {
  getSelection()?.selectAllChildren(source);
  button.textContent = document.execCommand("copy") ? "Copied" : "Copy the selected text";
}

/** @param {string} html */
export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Gives a box one copy of a template for each item. What stays keeps its focus and its layout.
 * @template T
 * @param {Element} box @param {string} name @param {T[]} items
 * @param {(element: HTMLElement, item: T, index: number) => void} fill
 */
export function list(box, name, items, fill) {
  while (box.children[items.length]) box.lastElementChild?.remove();
  for (const [index, item] of items.entries()) {
    const element = /** @type {HTMLElement} */ (
      box.children[index] ?? box.appendChild(fromTemplate(name))
    );
    const json = JSON.stringify(item);
    if (shown.get(element) !== json) fill(element, item, index);
    shown.set(element, json);
  }
}
