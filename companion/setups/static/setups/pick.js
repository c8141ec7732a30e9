// @ts-check
// The pull list's dialog for swapping in a card that the host picks. htmx sends the pick.

export {};

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("pick"));
const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
const box = /** @type {HTMLInputElement} */ (form.querySelector("[data-typeahead]"));
const spares = box.dataset.typeahead;

/** @param {HTMLFormElement | null} within */
const lineField = (within) => /** @type {HTMLInputElement} */ (within?.elements.namedItem("line"));

document.addEventListener("click", (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest("[data-pick]");
  if (!(button instanceof HTMLButtonElement)) return;
  const line = lineField(button.form).value;
  lineField(form).value = line;
  box.dataset.typeahead = `${spares}?${new URLSearchParams({ line })}`;
  box.value = "";
  dialog.querySelector("[data-picking]")?.replaceChildren(button.dataset.pick ?? "");
  dialog.showModal();
  box.focus();
});

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("typeahead:pick", () => dialog.close());
