// @ts-check
// Tells the server which requests are one deed. config/web/repeats.py then does each deed once.

const DOUBLE_TAP_MILLISECONDS = 500;

/** A name for one deed, for the `Idempotency-Key` header. `crypto.randomUUID` would need HTTPS. */
export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * Each element's latest request, and the moment until which another tap on it is a double tap.
 * @type {WeakMap<Element, {key: string, until: number}>}
 */
const lastDeeds = new WeakMap();
/**
 * The page's latest request, if it got no answer.
 * @type {{element: Element, at: number} | null}
 */
let lost = null;

/**
 * A tap repeats the one before if it comes at once, before the answer, or after the answer was lost.
 * On a stepper, or inside `data-repeatable`, each tap is meant, unless it follows a lost one.
 * @param {Element} element
 * @param {Event | undefined} event
 */
function keyFor(element, event) {
  const last = lastDeeds.get(element);
  const when = event?.timeStamp ?? performance.now();
  const isTap = event?.type === "click" || event?.type === "submit";
  const isRetry = lost?.element === element && when > lost.at;
  const isHasty = last && when < last.until && !element.closest(".stepper, [data-repeatable]");
  const key = last && isTap && (isRetry || isHasty) ? last.key : newKey();
  lastDeeds.set(element, { key, until: when + DOUBLE_TAP_MILLISECONDS });
  lost = null;
  return key;
}

document.addEventListener("htmx:configRequest", (event) => {
  const { verb, elt, headers, triggeringEvent } = /** @type {CustomEvent} */ (event).detail;
  if (verb === "post") headers["Idempotency-Key"] = keyFor(elt, triggeringEvent);
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { elt, xhr } = /** @type {CustomEvent} */ (event).detail;
  const last = lastDeeds.get(elt);
  if (!last) return;
  last.until = Math.max(last.until, performance.now());
  if (xhr.status === 0) lost = { element: elt, at: performance.now() };
});
