// Brings a region up to date in place, so that focus and selection survive and things can be seen to move.

import { withMotion } from "./motion.js";
import { measure } from "./sizes.js";

function same(old, wanted) {
  return (
    old.nodeName === wanted.nodeName &&
    old.id === wanted.id &&
    old.dataset?.measure === wanted.dataset?.measure
  );
}

function setByScript(element, name) {
  if (name === "open") return element.nodeName === "DETAILS";
  return ["style", "aria-description", `data-${element.dataset.measure}`].includes(name);
}

function update(old, wanted) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  if (old.hasAttribute("data-kept")) return;
  for (const name of old.getAttributeNames()) {
    if (!setByScript(old, name) && !wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.type === "checkbox") old.checked = wanted.checked;
  updateChildren(old, wanted);
}

function updateChildren(parent, wantedParent) {
  const spare = [...parent.childNodes];
  const pairs = [...wantedParent.childNodes].map((wanted) => {
    const index = spare.findIndex((old) => same(old, wanted));
    return [index < 0 ? null : spare.splice(index, 1)[0], wanted];
  });
  for (const old of spare) old.remove();
  // Moving a node takes the focus from it, so the others move around the one that has it.
  const focused = pairs.findIndex(([old]) => old?.contains(document.activeElement));
  let next = null;
  for (let index = pairs.length - 1; index >= 0; index--) {
    const [old, wanted] = pairs[index];
    const node = old ?? wanted;
    if (old) update(old, wanted);
    if (index !== focused && (node.parentNode !== parent || node.nextSibling !== next))
      parent.insertBefore(node, next);
    next = node;
  }
}

// The content security policy forbids style attributes, so custom properties come as data-vars="x:3; y:4".
export function applyVariables(region) {
  for (const element of region.querySelectorAll("[data-vars]")) {
    for (const pair of element.dataset.vars.split(";")) {
      const [name, value] = pair.split(":");
      if (value) element.style.setProperty(`--${name.trim()}`, value.trim());
    }
  }
  measure(region);
}

export function morph(region, html, prepare = () => {}) {
  const template = document.createElement("template");
  template.innerHTML = html;
  prepare(template.content);
  withMotion(region, () => {
    updateChildren(region, template.content);
    applyVariables(region);
  });
}
