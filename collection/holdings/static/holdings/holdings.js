// Small helps on the collection's pages: ticking rows, the checklist's running count, and copying a link.

import { toast } from "../js/toasts.js";

document.querySelector(".tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

document.addEventListener("change", ({ target }) => {
  const form = target.closest(".bulk");
  if (!form) return;
  if (target.matches("[data-tick-all]")) {
    const boxes = `[name="holding"]${target.checked ? "" : ", [data-tick-all]"}`;
    for (const box of form.querySelectorAll(boxes)) box.checked = target.checked;
  } else if (target.name === "holding" && !target.checked) {
    for (const box of form.querySelectorAll("[data-tick-all]")) box.checked = false;
  }
});

// Enter would press the form's first button, which is Remove.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".bulk :is(input, select)")) return;
  event.preventDefault();
  const action = event.target.name === "condition" ? '[value="grade"]' : ".primary";
  event.target.closest("dialog")?.querySelector(action).click();
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const row = target.closest(".checklist > li");
  const owned = target.textContent.trim() !== "0";
  if (!row || row.classList.contains("owned") === owned) return;
  row.classList.toggle("owned", owned);
  const meter = document.getElementById("set-meter");
  meter.value += owned ? 1 : -1;
  document.getElementById("set-owned").textContent = meter.value;
});

document.addEventListener("click", ({ target }) => {
  const field = document.getElementById(target.closest("[data-copy]")?.dataset.copy);
  if (!field) return;
  field.select();
  // The clipboard API needs HTTPS, which a home network does not have.
  if (document.execCommand("copy")) toast("Copied.", "success");
});
