// Keeps a real HTML element over each control, text, figure and table that the canvas shows, for the
// keyboard and for screen readers. src/app/ui/mirror.hpp lists the items.
import { make } from "./dom.js";

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {string} role One of KINDS.
 * @property {string} name
 * @property {string} help
 * @property {string} shortcut
 * @property {boolean} enabled
 * @property {number} value
 * @property {number[]} limits
 * @property {string[]} options
 * @property {number[]} box
 */

/** @type {Record<string, [string, object?]>} Each one's tag and properties. */
const KINDS = {
  button: ["button"],
  toggle: ["button"],
  checkbox: ["input", { type: "checkbox" }],
  number: ["input", { type: "number" }],
  range: ["input", { type: "range" }],
  select: ["select"],
  heading: ["h2"],
  text: ["p"],
  status: ["p", { role: "status" }],
  figure: ["div", { role: "img" }],
  table: ["div", { tabIndex: 0, role: "group" }],
};

/** @param {Item} item */
function tableOf({ name, options: cells, value: width }) {
  const table = make("table", { ariaLabel: name });
  for (let start = 0; start < cells.length; start += width) {
    const row = cells.slice(start, start + width);
    table.insertRow().append(...row.map((text, column) => make(start && column ? "td" : "th", {}, text)));
  }
  return table;
}

/**
 * @param {HTMLElement} element
 * @param {Item} item
 */
function fill(element, item) {
  if (element instanceof HTMLInputElement) {
    const [min = "", max = "", step = ""] = item.limits.map(String);
    Object.assign(element, { min, max, step, value: item.value, checked: item.value !== 0 });
  } else if (element instanceof HTMLSelectElement) {
    const same =
      element.length === item.options.length &&
      item.options.every((text, i) => element[i].textContent === text);
    if (!same) element.replaceChildren(...item.options.map((text) => new Option(text)));
    element.selectedIndex = item.value;
  } else if (item.role === "table") {
    element.replaceChildren(tableOf(item));
  } else if (item.role !== "figure") {
    element.textContent = item.name;
  }
  const named = !["button", "toggle", "heading", "text", "status"].includes(item.role);
  element.ariaLabel = named ? item.name : null;
  element.ariaDescription = item.help || null;
  element.ariaKeyShortcuts = item.shortcut || null;
  element.ariaPressed = item.role === "toggle" ? String(item.value !== 0) : null;
  // Unlike `disabled`, this lets a control keep the focus when its own action disables it.
  element.ariaDisabled = item.enabled ? null : "true";
}

/** @param {KeyboardEvent} event The key as aria-keyshortcuts writes it. Command counts as Control. */
function shortcutOf(event) {
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const shifted = event.shiftKey && /^\w/.test(key);
  return `${event.ctrlKey || event.metaKey ? "Control+" : ""}${event.altKey ? "Alt+" : ""}${shifted ? "Shift+" : ""}${key}`;
}

/** @param {KeyboardEvent} event Whether the focused element has its own use for the key. */
function belongsToElement({ target, key, ctrlKey, metaKey }) {
  if (!(target instanceof HTMLElement)) return false;
  if (target.closest("dialog") || target.matches("[type=number]")) return true;
  if (ctrlKey || metaKey) return false;
  return target.matches("select, [type=range]") || (key === " " && target.matches("button, input"));
}

export class Mirror {
  /** @type {Map<string, {element: HTMLElement, item: Item, content: string}>} */
  #shown = new Map();
  #root;
  #act;
  #focused;

  /**
   * @param {HTMLElement} root
   * @param {(id: string, value: number) => void} act
   * @param {(id: string) => void} focused
   */
  constructor(root, act, focused) {
    this.#root = root;
    this.#act = act;
    this.#focused = focused;
    window.addEventListener("keydown", (event) => {
      if (belongsToElement(event)) return;
      const shortcut = shortcutOf(event);
      const match = [...this.#shown.values()].find(({ item }) => item.shortcut === shortcut);
      if (!match) return;
      event.preventDefault();
      act(match.item.id, 1);
    });
  }

  /** @param {Item[]} items */
  show(items) {
    const ids = new Set(items.map(({ id }) => id));
    for (const [id, { element }] of this.#shown) {
      if (ids.has(id)) continue;
      element.remove();
      this.#shown.delete(id);
    }
    const active = document.activeElement;
    let place = this.#root.firstElementChild;
    for (const item of items) {
      const element = this.#update(item);
      if (element === place) place = element.nextElementSibling;
      else this.#root.insertBefore(element, place);
    }
    // Moving an element drops its focus.
    if (active instanceof HTMLElement && active !== document.activeElement) active.focus();
  }

  /** @param {string} id */
  focus(id) {
    const element = this.#shown.get(id)?.element;
    element?.focus();
    if (element instanceof HTMLInputElement) element.select();
  }

  /** @param {Item} item */
  #update(item) {
    const before = this.#shown.get(item.id);
    const element = before?.element ?? this.#create(item);
    const content = JSON.stringify({ ...item, box: null });
    if (content !== before?.content) fill(element, item);
    if (String(item.box) !== String(before?.item.box)) {
      const [left, top, width, height] = item.box.map((pixels) => `${pixels}px`);
      Object.assign(element.style, { left, top, width, height });
    }
    this.#shown.set(item.id, { element, item, content });
    return element;
  }

  /** @param {Item} item */
  #create({ id, role }) {
    const [tag, properties] = KINDS[role];
    const element = Object.assign(document.createElement(tag), properties);
    element.onfocus = () => this.#focused(id);
    if (element instanceof HTMLSelectElement) {
      element.onchange = () => this.#act(id, element.selectedIndex);
    } else if (element instanceof HTMLInputElement && role !== "checkbox") {
      element.onchange = () => element.value !== "" && this.#act(id, element.valueAsNumber);
    } else if (element.matches("button, input")) {
      element.onclick = () => this.#act(id, 1);
    }
    return element;
  }
}
