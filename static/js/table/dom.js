// Making and changing elements.
export const $ = (id) => document.getElementById(id);
export const say = (text) => ($("say").textContent = text);

// An attribute that is false or undefined is left out, and so is such a child.
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    if (value || value === 0) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

// Gives a box these children, and touches only what differs. What stays keeps the focus, stays
// under a finger, is not announced again, and needs no new layout.
export function fill(box, children) {
  const old = [...box.childNodes];
  children.forEach((child, i) => (old[i] ? patch(old[i], child) : box.append(child)));
  old.slice(children.length).forEach((child) => child.remove());
}

export function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!old.tagName || old.tagName !== fresh.tagName) return old.replaceWith(fresh);
  for (const { name } of [...old.attributes])
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  fill(old, [...fresh.childNodes]);
}
