// @ts-check
// The second half of a double tap must not land on whatever the first half has put under the finger.

const MILLISECONDS = 350;
const REPEATABLE = ".stepper button, [data-repeatable]";

/** After a tap, a disc that takes no taps lies on that spot for a moment. The rest of the screen stays live. */
export function absorbDoubleTaps() {
  const root = document.documentElement;
  let timer;
  /** @type {Element | null} */
  let repeatable = null;

  /** @param {MouseEvent} event */
  function tapped(event) {
    const target = /** @type {Element} */ (event.target);
    if (!event.detail || target.closest("input, select, label")) return; // A key, or a field.
    const meant = target.closest(REPEATABLE);
    if (target.closest(".tap-cover") || (event.detail > 1 && !(meant && meant === repeatable))) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    repeatable = meant;
    if (meant) return;
    root.style.setProperty("--tap-x", `${event.clientX}px`);
    root.style.setProperty("--tap-y", `${event.clientY}px`);
    root.classList.add("just-tapped");
    clearTimeout(timer);
    timer = setTimeout(() => root.classList.remove("just-tapped"), MILLISECONDS);
  }

  document.addEventListener("click", tapped, true);
}
