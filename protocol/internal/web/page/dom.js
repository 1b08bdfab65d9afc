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

/** @type {(id: string, pressed: boolean) => void} */
export const setPressed = (id, pressed) => byId(id).setAttribute('aria-pressed', String(pressed));

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Shows a message, with a button for each thing that it offers, or clears it. @type {(text: string, offers?: Record<string, () => unknown>) => void} */
export function notify(text, offers = {}) {
  const buttons = Object.entries(offers).map(([label, action]) =>
    button(() => (notify(''), action()), label === 'Undo' ? { id: 'undo' } : { class: 'offer' }, label));
  const dismiss = button(() => notify(''), { class: 'dismiss', 'aria-label': 'Dismiss' });
  byId('notice').replaceChildren(...(text ? [html('span', {}, text), ...buttons, dismiss] : []));
}

/** Runs an action, and tells the user if it fails. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (error instanceof Error && error.name !== 'AbortError') notify(error.message);
  }
}
