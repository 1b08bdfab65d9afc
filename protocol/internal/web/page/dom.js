// Building the page. Text only ever goes in as text, never as markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** @type {(action: () => unknown, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export function button(action, attributes, ...children) {
  const element = html('button', { type: 'button', ...attributes }, ...children);
  element.addEventListener('click', () => attempt(action));
  return element;
}

/** @type {(id: string, action: () => unknown) => void} */
export const onClick = (id, action) => byId(id).addEventListener('click', () => attempt(action));

/** Shows a message under the board, or clears it. @param {string} text */
export function notify(text) {
  byId('notice').textContent = text;
}

/** Runs an action, and tells the user if it fails. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (error instanceof Error && error.name !== 'AbortError') notify(error.message);
  }
}
