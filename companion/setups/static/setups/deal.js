// @ts-check
// The Deal form: the fields that apply, a board that grows with the table, banned cards, and keeping the choices.

export {};

const form = /** @type {HTMLFormElement} */ (document.getElementById("deal"));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...form.querySelectorAll(selector)]);

const piles = field("piles");
const players = () => Number(field("players").value);
const suggestedPiles = () => String(Math.max(10, 3 * players()));
let pilesChosen = piles.value !== suggestedPiles();

function showWhatApplies() {
  // A saved shape brings its own number of piles.
  for (const row of all("[data-piles]")) row.hidden = all('[name="shape"][data-own]:checked').length > 0;
  for (const link of all("[data-shape]")) link.hidden = link.dataset.shape !== field("shape").value;
  for (const row of all("[data-solitaire]")) row.hidden = players() > 1;
  for (const row of all("[data-company]")) row.hidden = players() === 1;
  let anyParty = false;
  for (const [seat, row] of all("[data-seat]").entries()) {
    const { value } = field(`seat${seat}`);
    row.hidden = seat >= players();
    field(`theme${seat}`).hidden = value !== "search";
    anyParty ||= !row.hidden && value !== "";
  }
  for (const row of all("[data-even]")) row.hidden = !anyParty || players() === 1;
}

/** The form as a query, without its tokens. */
function choices() {
  const query = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    if (value && field(name).type !== "hidden") query.append(name, String(value));
  }
  return query.toString();
}

function passChoicesOn() {
  for (const link of /** @type {HTMLAnchorElement[]} */ (all("[data-keeps-choices]"))) {
    link.search = new URLSearchParams({ choices: choices() }).toString();
  }
}

// With the choices in the address, Back and a reload draw the form and its preview from the same ones.
function keepChoices() {
  history.replaceState(history.state, "", `?${choices()}`);
  passChoicesOn();
}

form.addEventListener("change", (event) => {
  const target = /** @type {HTMLInputElement} */ (event.target);
  if (target === piles) pilesChosen = true;
  if (target.name === "players" && !pilesChosen) piles.value = suggestedPiles();
  showWhatApplies();
  if (target.matches("select") && target.value === "search") field(target.name.replace("seat", "theme")).focus();
  keepChoices();
});

form.addEventListener("typeahead:pick", (event) => {
  const card = /** @type {CustomEvent<{id: string, name: string}>} */ (event).detail;
  const [banned] = all("#banned");
  let box = [...banned.querySelectorAll("input")].find((input) => input.value === card.id);
  if (!box) {
    const chip = document.importNode(/** @type {HTMLTemplateElement} */ (all("#ban-chip")[0]).content, true);
    chip.querySelector("span")?.append(card.name);
    box = /** @type {HTMLInputElement} */ (chip.querySelector("input"));
    Object.assign(box, { name: "banned", value: card.id });
    banned.append(chip);
  }
  box.checked = true;
  box.dispatchEvent(new Event("change", { bubbles: true }));
});

// Enter in these two fields means "ban this" and "save this", not "deal".
form.addEventListener("keydown", (event) => {
  const { id } = /** @type {HTMLElement} */ (event.target);
  if (event.key !== "Enter" || !["ban", "id_preset_name"].includes(id)) return;
  event.preventDefault();
  if (id !== "ban") field("save_preset").click();
});

showWhatApplies();
passChoicesOn();
