// The card grid: says aloud what a search found, and lets "/" jump to the search box.

import { announce } from "../js/toasts.js";

document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.id === "results") announce(document.getElementById("summary").textContent);
});

document.addEventListener("keydown", (event) => {
  const box = document.getElementById("q");
  if (!box || event.key !== "/" || event.ctrlKey || event.metaKey) return;
  if (event.target.closest("input, select, textarea, dialog")) return;
  event.preventDefault();
  box.focus();
  box.select();
});
