/**
 * An element of index.html.
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * A new element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Shows a dialog whose list has a line for each choice. Any button of a line closes it.
 * @param {string} id
 * @param {{title: string, detail: string, actions: Record<string, () => void>}[]} choices
 */
export function offer(id, choices) {
  const dialog = find(`#${id}`, HTMLDialogElement);
  const lines = choices.map(({ title, detail, actions }) => {
    const buttons = Object.entries(actions).map(([label, act]) => {
      const onclick = () => {
        dialog.close();
        act();
      };
      return make("button", { onclick, ariaLabel: `${label} ${title}` }, label);
    });
    return make("li", {}, make("span", {}, title, make("small", {}, detail)), ...buttons);
  });
  find(`#${id} ul`, HTMLElement).replaceChildren(...(lines.length > 0 ? lines : [make("li", {}, "None.")]));
  dialog.showModal();
}
