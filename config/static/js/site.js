// What every page can do through attributes alone:
//
//   data-open="ID"       opens that <dialog>; data-close, or a tap outside, closes it
//   data-confirm="…"     on a form or its button: asks before submitting
//   data-autosubmit      on a form or a field: submits when a value changes
//   data-step="-1"       on a button in a .stepper: steps the number input beside it
//   data-print           prints the page
//   data-repeatable      around htmx buttons whose every tap counts; see repeats.js
//   data-typeahead="URL" see typeahead.js
//
// htmx requests carry the CSRF token. A 422 reply is swapped in, for forms with errors; any other failure shows a
// toast, with the reply's own words if it is plain text or JSON with a `detail`. A reply can raise a toast with the
// header  HX-Trigger: {"toast": {"text": "Saved", "level": "success"}}

import "./freshness.js";
import "./repeats.js";
import "./submitting.js";
import { csrfHeaders } from "./csrf.js";
import { expire, toast } from "./toasts.js";
import { attachTypeaheads } from "./typeahead.js";

const FAILURES = {
  403: "That was not allowed. Reload the page, sign in if asked, and try again.",
  404: "That is no longer there. Reload the page to see what changed.",
  413: "That is too large to send. Try a smaller file.",
  429: "Too many tries. Wait a minute, then try again.",
};

function explain(request) {
  const type = request.getResponseHeader("Content-Type") ?? "";
  if (type.startsWith("text/plain") && request.responseText) return request.responseText.slice(0, 400);
  const detail = type.startsWith("application/json") && JSON.parse(request.responseText || "{}").detail;
  return detail || FAILURES[request.status] || `That did not work (error ${request.status}). Reload the page and try again.`;
}

function isOutside(dialog, { clientX, clientY }) {
  const box = dialog.getBoundingClientRect();
  return clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom;
}

function step(button) {
  const input = button.closest(".stepper").querySelector('input[type="number"]');
  input.stepUp(Number(button.dataset.step));
  for (const name of ["input", "change"]) input.dispatchEvent(new Event(name, { bubbles: true }));
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const opener = target.closest("[data-open]");
  if (opener) document.getElementById(opener.dataset.open)?.showModal();
  if (target.closest("[data-close]")) target.closest("dialog")?.close();
  if (target.matches("dialog") && isOutside(target, event)) target.close();
  if (target.closest("[data-step]")) step(target.closest("[data-step]"));
  if (target.closest("[data-print]")) window.print();
  target.closest("[data-dismiss]")?.closest(".toast, .notice")?.remove();
  if (!target.closest(".more")) document.querySelector(".more")?.removeAttribute("open");
});

document.addEventListener("keydown", (event) => {
  const menu = document.querySelector(".more[open]");
  if (event.key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

document.addEventListener("change", ({ target }) => {
  if (target.closest("[data-autosubmit]")) target.form?.requestSubmit();
});

// Captured, so that a refusal also stops htmx from seeing the submit.
document.addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (!question || window.confirm(question)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

let unreachable = null;
document.addEventListener("htmx:configRequest", ({ detail }) => Object.assign(detail.headers, csrfHeaders()));
// htmx logs an error for a request that a newer one replaced, which is no fault, and has no setting for that.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  const tidyUp = xhr.onabort;
  xhr.onabort = () => {
    const { error } = console;
    console.error = console.debug;
    try {
      tidyUp();
    } finally {
      console.error = error;
    }
  };
});
document.addEventListener("htmx:responseError", ({ detail }) => toast(explain(detail.xhr), "error"));
document.addEventListener("htmx:sendError", () => {
  if (unreachable?.isConnected) return;
  unreachable = toast("The server did not answer. Check that it is running and that you are on its network.", "error");
});
document.addEventListener("htmx:beforeOnLoad", () => unreachable?.remove());
document.addEventListener("htmx:load", ({ target }) => attachTypeaheads(target));
document.addEventListener("toast", ({ detail }) => toast(detail.text ?? detail.value, detail.level));

attachTypeaheads(document);
document.querySelectorAll(".toast").forEach(expire);
