// @ts-check
// Tells the server which requests are one deed. config/web/repeats.py then does each deed once.

const DOUBLE_TAP_MILLISECONDS = 500;

/** A name for one deed, for the `Idempotency-Key` header. `crypto.randomUUID` would need HTTPS. */
export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @type {WeakMap<Element, {key: string, until: number, lost: boolean}>} */
const lastDeeds = new WeakMap();

/**
 * A tap repeats the one before if it comes at once, before the answer, or after the answer was lost.
 * On a stepper, or inside `data-repeatable`, each tap is meant, unless the one before was lost.
 * @param {Element} element
 * @param {Event | undefined} event
 */
function keyFor(element, event) {
  const last = lastDeeds.get(element);
  const isTap = event?.type === "click" || event?.type === "submit";
  const isHasty = last && event && event.timeStamp < last.until && !element.closest(".stepper, [data-repeatable]");
  const key = last && isTap && (last.lost || isHasty) ? last.key : newKey();
  lastDeeds.set(element, { key, until: (event?.timeStamp ?? 0) + DOUBLE_TAP_MILLISECONDS, lost: false });
  return key;
}

document.addEventListener("htmx:configRequest", (event) => {
  const { verb, elt, headers, triggeringEvent } = /** @type {CustomEvent} */ (event).detail;
  if (verb === "post") headers["Idempotency-Key"] = keyFor(elt, triggeringEvent);
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { elt, xhr } = /** @type {CustomEvent} */ (event).detail;
  const last = lastDeeds.get(elt);
  if (last) Object.assign(last, { until: Math.max(last.until, performance.now()), lost: xhr.status === 0 });
});
