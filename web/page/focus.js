// Keeps the keyboard's place when the element that has the focus is drawn again, removed or hidden. A browser would
// send it back to the top of the page.

/**
 * This is the element that has the focus, then its ancestors. They are noted at once, since a removed element has none.
 * @type {HTMLElement[]}
 */
let trail = [];

export function keepFocus() {
  addEventListener("focusin", (event) => {
    trail = event.composedPath().filter((it) => it instanceof HTMLElement);
  });
  // A press elsewhere lets go of the focus on purpose.
  addEventListener("pointerdown", (event) => {
    if (!event.composedPath().includes(trail[0])) trail = [];
  });
  new MutationObserver(restore).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
}

/** The focus goes to the element's new self, or else to what was around it. */
function restore() {
  const [lost, ...ancestors] = trail;
  if (!lost || !isGone(lost) || (document.activeElement !== document.body && document.activeElement !== lost)) return;
  const around = ancestors.find(isShown);
  if (!around) return;
  const alike = [...around.querySelectorAll(lost.localName)].filter((it) => nameOf(it) === nameOf(lost) && isShown(it));
  const next = alike.length === 1 && alike[0] instanceof HTMLElement ? alike[0] : around;
  if (next === around && !around.hasAttribute("tabindex")) around.tabIndex = -1;
  next.focus({ preventScroll: true });
}

/** @param {Element} element */
function isGone(element) {
  return !element.isConnected || element.closest("[hidden]") !== null;
}

/** @param {Element} element */
function isShown(element) {
  return element.getClientRects().length > 0;
}

/** @param {Element} element */
function nameOf(element) {
  return element.id || element.getAttribute("data-square") || element.textContent;
}
