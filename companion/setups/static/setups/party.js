// @ts-check
// The party builder. The hidden fields are the party, and the server draws what they add up to.

export {};

const form = /** @type {HTMLFormElement} */ (document.getElementById("party"));
const members = /** @type {HTMLElement} */ (document.getElementById("members"));
const sheet = /** @type {HTMLElement} */ (document.getElementById("sheet"));
const recruits = /** @type {HTMLElement} */ (document.getElementById("recruits"));
let isRecruiting = false;
const most = Number(form.dataset.most);

/** @param {string | undefined} card */
const copiesOf = (card) => [...members.querySelectorAll("input")].filter((input) => input.value === card);

/** @param {string} text */
const warn = (text) => document.dispatchEvent(new CustomEvent("toast", { detail: { text, level: "warning" } }));

function markMembers() {
  for (const tile of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-add]"))) {
    tile.setAttribute("aria-pressed", String(copiesOf(tile.dataset.add).length > 0));
  }
  document.getElementById("count")?.replaceChildren(String(members.children.length));
}

// Unsaved work is kept in the address, so that Back and a reload find it.
function keepWork() {
  const [query, fields] = [new URLSearchParams(location.search), new FormData(form)];
  for (const name of ["initial-name", "initial-contents", "name", "cards"]) {
    query.delete(name);
    for (const value of fields.getAll(name)) query.append(name, String(value));
  }
  history.replaceState(history.state, "", `?${query}`);
}

/**
 * A tap adds a copy while one is spare, and then takes the card out again.
 * @param {DOMStringMap} card
 */
function toggle({ add, name, owned }) {
  const copies = copiesOf(add);
  if (copies.length < Number(owned) && members.children.length < most) {
    members.append(Object.assign(document.createElement("input"), { type: "hidden", name: "cards", value: add }));
  } else if (copies.length) {
    for (const copy of copies) copy.remove();
  } else {
    warn(`A hand holds ${most} cards. Take one out to make room for ${name}.`);
  }
}

document.addEventListener("click", (event) => {
  const tile = /** @type {HTMLElement} */ (event.target).closest("[data-add], [data-remove]");
  if (!(tile instanceof HTMLElement)) return;
  isRecruiting = Boolean(tile.dataset.add);
  if (isRecruiting) toggle(tile.dataset);
  else copiesOf(tile.dataset.remove).pop()?.remove();
  markMembers();
  keepWork();
  sheet.dispatchEvent(new Event("party:change"));
});

// As the sheet is drawn afresh, its list of Locations stays open, and the cards below stay under the thumb.
let showsLocations = false;
let recruitsTop = 0;
sheet.addEventListener("htmx:beforeSwap", () => {
  showsLocations = Boolean(sheet.querySelector("details[open]"));
  recruitsTop = recruits.getBoundingClientRect().top;
});
sheet.addEventListener("htmx:afterSwap", () => {
  sheet.querySelector("details")?.toggleAttribute("open", showsLocations);
  if (isRecruiting) window.scrollBy({ top: recruits.getBoundingClientRect().top - recruitsTop });
});

form.addEventListener("change", keepWork);
document.addEventListener("htmx:afterSettle", markMembers);
markMembers();
