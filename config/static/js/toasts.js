// Short messages that screen readers announce too.

const SECONDS_SHOWN = 6;
const MAX_SHOWN = 3;
const tray = document.getElementById("toasts");
const announcer = document.getElementById("announcer");

/** Everything behind a modal dialog is dimmed and silent, so both regions follow the dialog that is on top. */
function bringToFront() {
  const host = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  if (tray.parentNode !== host) host.append(tray, announcer);
}
document.addEventListener("close", bringToFront, true);

/** Show `text`. `level` is info, success, warning or error; `action` is an optional `{label, run}`, such as Undo. */
export function toast(text, level = "info", action = null) {
  bringToFront();
  const element = document.getElementById("toast-template").content.firstElementChild.cloneNode(true);
  element.classList.add(level);
  element.querySelector("span").textContent = text;
  if (action) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button quiet small" });
    button.textContent = action.label;
    button.addEventListener("click", () => {
      element.remove();
      action.run();
    });
    element.lastElementChild.before(button);
  }
  for (const shown of [...tray.children]) {
    if (shown.querySelector("span").textContent === text) shown.remove();
  }
  while (tray.children.length >= MAX_SHOWN) tray.firstElementChild.remove();
  tray.append(element);
  expire(element);
  return element;
}

/** Remove a toast once it has had time to be read. Errors stay until they are dismissed. */
export function expire(element) {
  if (element.classList.contains("error")) return;
  const seconds = SECONDS_SHOWN + element.textContent.trim().length / 25;
  setTimeout(() => (element.matches(":hover, :focus-within") ? expire(element) : element.remove()), seconds * 1000);
}

/** Tell screen readers about a change without showing anything. */
export function announce(text) {
  const line = document.createElement("p");
  line.textContent = text;
  bringToFront();
  announcer.replaceChildren(line);
}
