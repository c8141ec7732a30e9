// The pull list: its tally, ticks that failed to save, swapped-in cards and players' names.

function tally() {
  const count = document.querySelectorAll('#lists [name="pulled"]:checked').length;
  document.getElementById("pulled").textContent = count;
  document.querySelector(".tally progress").value = count;
}

document.addEventListener("change", ({ target }) => {
  if (target.name === "pulled") tally();
});

// What shows as ticked must be what was saved.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful || detail.elt.name !== "pulled") return;
  detail.elt.checked = !detail.requestConfig.formData.has("pulled");
  tally();
});

// The list is redrawn after a swap. Focus goes to the card that came in.
document.addEventListener("htmx:afterSettle", () => document.querySelector(".fresh [name=pulled]")?.focus());

document.addEventListener("input", ({ target }) => {
  const { seat } = target.dataset;
  if (!seat) return;
  const title = `${target.value.trim() || `Player ${seat}`}’s hand`;
  for (const heading of document.querySelectorAll(`[data-hand="${seat}"]`)) heading.textContent = title;
});

// Enter after a name goes on to the next one, rather than starting the game.
document.getElementById("start").addEventListener("keydown", (event) => {
  const next = event.key === "Enter" && document.querySelector(`[data-seat="${Number(event.target.dataset.seat) + 1}"]`);
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
});
