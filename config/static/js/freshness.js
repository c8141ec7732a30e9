// @ts-check
// Back shows a page as it is now. config/web/freshness.py does the server's part.

// A browser puts back what was in each field, by its position. That suits a half-filled form, but not these fields,
// which mirror the address or what the server holds.
const MIRRORS = 'form:not([method="post"]), [data-autosubmit], [hx-post], [hx-get]';

function keepFromBeingRestored() {
  const ticks = [...document.querySelectorAll("input")].filter((input) => input.type === "checkbox");
  const names = ticks.map((tick) => tick.name);
  const inLists = ticks.filter(({ name }) => !name || names.indexOf(name) !== names.lastIndexOf(name));
  const mirrors = [...document.querySelectorAll("input, select, textarea")].filter((field) => field.closest(MIRRORS));
  for (const field of [...inLists, ...mirrors]) field.setAttribute("autocomplete", "off");
}

keepFromBeingRestored();
document.addEventListener("htmx:afterSettle", keepFromBeingRestored);

let hasUnsentTyping = false;
document.addEventListener("input", ({ target }) => {
  const isTyped = target instanceof Element && target.matches('textarea, input:not([type="checkbox"], [type="radio"])');
  if (isTyped && !target.closest(MIRRORS) && target.closest("form")) hasUnsentTyping = true;
});
document.addEventListener("submit", () => {
  hasUnsentTyping = false;
});

// Phones keep whole pages alive for Back, whatever the server said about storing them.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted && !hasUnsentTyping) location.reload();
});
