// @ts-check
// Safari has `form.requestSubmit` from version 16, and `event.submitter` from 15.4.

HTMLFormElement.prototype.requestSubmit ??= /** @this {HTMLFormElement} */ function () {
  const button = Object.assign(document.createElement("button"), { hidden: true });
  this.append(button);
  button.click();
  button.remove();
};

/** @type {HTMLButtonElement | null} */
let pressed = null;

window.addEventListener(
  "click",
  ({ target }) => {
    pressed = target instanceof Element ? target.closest("button") : null;
  },
  true,
);

window.addEventListener(
  "submit",
  (event) => {
    if (!event.submitter && pressed?.form === event.target && pressed.type === "submit") {
      Object.defineProperty(event, "submitter", { value: pressed });
    }
    pressed = null;
  },
  true,
);
