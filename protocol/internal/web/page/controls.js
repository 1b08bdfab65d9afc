// What every control of the page needs, as controls come and go.

/** The second click of a double click does nothing if it finds another button under the pointer. The board's squares are meant to be clicked quickly. */
export function guardDoubleClicks() {
  /** @type {Element | null | undefined} */
  let last;
  addEventListener('click', (event) => {
    const control = event.target instanceof Element ? event.target.closest('button:not(.square), a') : undefined;
    if (event.detail > 1 && control && control !== last) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = control;
    }
  }, { capture: true });
}

/** @param {HTMLElement} element */
const canHoldFocus = (element) => element.isConnected && element.getClientRects().length > 0 && !element.matches(':disabled');

/**
 * When the control with the focus is removed, hidden or disabled, the focus goes to the nearest part of the page
 * around it, from where Tab goes on. It does not go to another control, which a repeated Enter would press.
 */
export function keepFocus() {
  const main = /** @type {HTMLElement} */ (document.querySelector('main'));
  /** The element that last had the focus, and then those around it. */
  let chain = [main];

  function rescue() {
    const active = document.activeElement;
    if (active instanceof HTMLElement && active !== document.body && canHoldFocus(active)) return;
    const holder = [...chain.slice(1), main].find(canHoldFocus);
    if (holder && !holder.hasAttribute('tabindex')) holder.tabIndex = -1;
    holder?.focus({ preventScroll: true });
  }

  addEventListener('focusin', ({ target }) => {
    chain = [];
    for (let element = target; element instanceof HTMLElement && element !== document.body; element = element.parentElement) chain.push(element);
  });
  // A mere loss of focus is not watched, since Tab must be able to leave the page.
  for (const type of ['click', 'hashchange']) addEventListener(type, rescue);
  new MutationObserver(() => canHoldFocus(chain[0] ?? main) || rescue()).observe(document.body, { subtree: true, childList: true, attributeFilter: ['hidden', 'disabled', 'open'] });
  rescue();
}
