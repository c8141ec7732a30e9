// Rapid entry. Every Enter joins one queue, so a typist who outruns the network loses no card.

import { csrfHeaders } from "../js/csrf.js";
import { newKey } from "../js/repeats.js";
import { announce, toast } from "../js/toasts.js";
import { typeahead } from "../js/typeahead.js";

const input = document.getElementById("rapid-card");
const running = document.getElementById("running");
const options = document.getElementById("rapid-options");
const COUNTED = [/^(?<count>\d{1,6}) ?[x×*] (?<name>.+)$/i, /^(?<name>.+) [x×*] ?(?<count>\d{1,6})$/i];
const BARE_NUMBER = /^(?<count>\d{1,6}) (?<name>.+)$/;

let queue = Promise.resolve();
let answered = null;

async function suggestions(text, signal) {
  const response = await fetch(`${input.dataset.suggestions}?q=${encodeURIComponent(text)}`, { signal });
  if (!response.ok) throw new Error("The search did not answer.");
  return response.json();
}

/** Cards for the text, each with its quantity. "3 drag" is the card 3 Dragon Balls, and "3x drag" is three copies. */
async function lookUp(text, signal) {
  let counted = COUNTED.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!counted) {
    const found = await suggestions(text, signal);
    const named = found.filter(({ name }) => name.toLowerCase().split(" / ").some((half) => half.startsWith(text.toLowerCase())));
    counted = BARE_NUMBER.exec(text);
    if (!counted || named.length) return (counted ? named : found).map(described(1));
  }
  return (await suggestions(counted.groups.name, signal)).map(described(Number(counted.groups.count)));
}

function described(quantity) {
  return (card) => {
    const known = [quantity !== 1 && `add ${quantity}`, card.type, card.set_name, card.rarity, card.owned && `you own ${card.owned}`];
    return { ...card, quantity, detail: known.filter(Boolean).join(" · ") };
  };
}

async function send(url, values) {
  const headers = { ...csrfHeaders(), "HX-Request": "true", "Idempotency-Key": newKey() };
  const response = await fetch(url, { method: "POST", headers, body: new URLSearchParams(values), redirect: "error" });
  if (!response.ok) throw new Error(response.status === 409 ? await response.text() : "Reload the page and try again.");
  running.innerHTML = await response.text();
}

function enqueue(failure, work) {
  queue = queue.then(work).catch((error) => {
    toast(`${failure} ${error instanceof TypeError ? "The server did not answer." : error.message}`, "error");
  });
}

function add(text, find) {
  const where = Object.fromEntries(new FormData(options));
  enqueue(`“${text}” was not added.`, async () => {
    const card = await find();
    await send(input.dataset.add, { ...where, card: card.id, quantity: card.quantity });
    announce(`Added ${running.querySelector("b").textContent}`);
  });
}

async function bestMatch(text) {
  const [best, second] = await lookUp(text);
  if (!best) throw new Error("No card matches it.");
  if (best.name === second?.name) throw new Error("Two cards have that name: type it again and pick one.");
  return best;
}

/** Asked when its turn in the queue comes, since the card before may still be on its way. */
function lastAdded() {
  const last = running.querySelector("[data-card]");
  if (!last) throw new Error("Type a card's name first.");
  return { id: last.dataset.card, quantity: 1 };
}

function undo(change = "") {
  enqueue("Nothing was undone.", async () => {
    // The latest on this page, which need not be the latest of all if another tab is open.
    await send(input.dataset.undo, { change: change || (running.querySelector("[data-change]")?.dataset.change ?? 0) });
    announce("Undone");
  });
}

// Added before the picker's own listener, to take the keys that come before its list has caught up.
input.addEventListener("keydown", (event) => {
  const text = input.value.trim();
  if (event.isComposing) return;
  if (!text && event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey)) undo();
  else if (event.key !== "Enter" || (text && text === answered)) return;
  else if (text) add(text, () => bestMatch(text));
  else if (!event.repeat) add("One more", lastAdded);
  event.preventDefault();
  event.stopImmediatePropagation();
  input.value = "";
  input.dispatchEvent(new Event("input"));
});
for (const name of ["input", "blur"]) input.addEventListener(name, () => (answered = null));

typeahead(input, async (text, signal) => {
  const found = await lookUp(text, signal);
  if (!signal.aborted) answered = text;
  return found;
});
input.addEventListener("typeahead:pick", ({ detail }) => add(detail.name, () => detail));

running.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-change]");
  if (!button) return;
  undo(button.dataset.change);
  input.focus({ preventScroll: true });
});
options.addEventListener("submit", (event) => {
  event.preventDefault();
  input.focus();
});
