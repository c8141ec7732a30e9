// The Deal form: a board that grows with the table, saved shapes and banned cards.

const form = document.getElementById("deal");
const piles = form.elements.piles;
const suggestedPiles = () => String(Math.max(10, 3 * Number(form.elements.players.value)));
let pilesChosen = piles.value !== suggestedPiles();

// A saved shape brings its own number of piles.
function showShape() {
  const shape = form.querySelector('[name="shape"]:checked');
  form.querySelector("[data-piles]").hidden = Boolean(shape?.hasAttribute("data-own"));
  for (const link of form.querySelectorAll("[data-shape]")) link.hidden = link.dataset.shape !== shape?.value;
}

form.addEventListener("change", ({ target }) => {
  if (target === piles) pilesChosen = true;
  if (target.name === "players" && !pilesChosen) piles.value = suggestedPiles();
  if (target.name === "shape") showShape();
});

form.addEventListener("typeahead:pick", ({ detail: card }) => {
  const banned = document.getElementById("banned");
  let box = [...banned.querySelectorAll("input")].find((input) => input.value === card.id);
  if (!box) {
    const chip = document.getElementById("ban-chip").content.cloneNode(true);
    chip.querySelector("span").textContent = card.name;
    box = Object.assign(chip.querySelector("input"), { value: card.id });
    banned.append(chip);
  }
  box.checked = true;
  box.dispatchEvent(new Event("change", { bubbles: true }));
});

// Enter in these two fields means "ban this" and "save this", not "deal".
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !["ban", "id_preset_name"].includes(event.target.id)) return;
  event.preventDefault();
  if (event.target.id !== "ban") form.requestSubmit(form.elements.save_preset);
});

showShape();
