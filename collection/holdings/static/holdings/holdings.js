// Small helps on the collection's pages: a place's fields, ticking rows, the checklist's running count, and copying a link.

import { toast } from "../js/toasts.js";

document.querySelector(".chip-row [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

/** Pages and pockets belong to binders, and dividers to boxes. What is recorded stays in view until the place changes. */
function offerFieldsOf(place, changed) {
  const isBinder = place.dataset.binders.split(" ").includes(place.value);
  for (const name of ["page", "pocket", "divider"]) {
    const input = place.form.elements[name];
    if (!input) continue;
    const applies = place.value && isBinder === (name !== "divider");
    if (changed) input.value = "";
    input.closest(".field").hidden = !applies && !input.value;
  }
}

for (const place of document.querySelectorAll("[data-binders]")) {
  offerFieldsOf(place, false);
  place.addEventListener("change", () => offerFieldsOf(place, true));
}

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
