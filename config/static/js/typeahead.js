// A card picker that works by keyboard, touch and screen reader (the ARIA combobox pattern).
//
//   <div class="typeahead"><input data-typeahead="/some/url" aria-label="Card"></div>
//
// The URL is asked with ?q=… and answers a list, or {results: list}, of {id, name, type?, detail?, thumbnail_url?}.
// A pick fires a bubbling `typeahead:pick` event with the result as its detail. Optional attributes:
//
//   data-typeahead-field="NAME"  the form's field that receives the id
//   data-typeahead-submit        submit the form on a pick
//   data-typeahead-clear         empty the box after a pick, ready for the next card
//   data-typeahead-eager         offer results before anything is typed
//
// Scripts can call typeahead(input, search) with their own `async search(text, signal)`.

import { announce } from "./toasts.js";

const attached = new WeakSet();
let lists = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function option(result, id) {
  const known = [result.type, result.set_name, result.owned && `you own ${result.owned}`];
  const detail = result.detail ?? known.filter(Boolean).join(" · ");
  const words = element("span", {}, element("b", {}, result.name), element("small", {}, detail));
  const tone = result.type ? `type-${result.type.toLowerCase().replace(/[ _]/g, "-")}` : "";
  const row = element("li", { id, className: tone }, words);
  const picture = result.thumbnail_url ?? result.thumbnail;
  row.setAttribute("role", "option");
  if (picture) row.prepend(element("img", { className: "thumb", src: picture, alt: "" }));
  return row;
}

function searchAt(input) {
  return async (text, signal) => {
    const url = new URL(input.dataset.typeahead, location.href);
    url.searchParams.set("q", text);
    const response = await fetch(url, { signal, headers: { Accept: "application/json" } });
    if (!response.ok) throw new Error(`The search answered ${response.status}`);
    const body = await response.json();
    return body.results ?? body;
  };
}

export function typeahead(input, search = searchAt(input)) {
  if (attached.has(input)) return;
  attached.add(input);
  const list = element("ul", { id: `typeahead-${++lists}`, className: "typeahead-list", hidden: true });
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", "Matches");
  input.after(list);
  const attributes = {
    role: "combobox",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    "aria-expanded": "false",
  };
  for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);

  const has = (flag) => input.hasAttribute(`data-typeahead-${flag}`);
  let results = [];
  let active = 0;
  let asking = null;
  let pickOnArrival = false;

  function setField(value) {
    const field = input.form?.elements.namedItem(input.dataset.typeaheadField ?? "");
    if (field) field.value = value;
  }

  function close() {
    asking?.abort();
    asking = null;
    pickOnArrival = false;
    results = [];
    list.hidden = true;
    input.setAttribute("aria-expanded", "false");
    input.removeAttribute("aria-activedescendant");
  }

  function highlight(index) {
    active = (index + results.length) % results.length;
    [...list.children].forEach((row, at) => row.setAttribute("aria-selected", at === active));
    input.setAttribute("aria-activedescendant", list.children[active].id);
    list.children[active].scrollIntoView({ block: "nearest" });
  }

  function show(found, whenEmpty) {
    results = found;
    const rows = found.map((result, at) => option(result, `${list.id}-${at}`));
    list.replaceChildren(...(rows.length ? rows : [option({ name: whenEmpty }, "")]));
    list.hidden = false;
    input.setAttribute("aria-expanded", "true");
    input.removeAttribute("aria-activedescendant");
    if (found.length) highlight(0);
    else announce(whenEmpty);
  }

  function pick(result) {
    close();
    setField(result.id);
    input.value = has("clear") ? "" : result.name;
    input.dispatchEvent(new CustomEvent("typeahead:pick", { bubbles: true, detail: result }));
    if (has("submit")) input.form.requestSubmit();
  }

  async function ask() {
    const text = input.value.trim();
    if (!text && !has("eager")) return close();
    asking?.abort();
    const { signal } = (asking = new AbortController());
    pickOnArrival = false;
    const found = await Promise.resolve(search(text, signal)).catch(() => null);
    if (signal.aborted) return;
    asking = null;
    if (pickOnArrival && found?.length) pick(found[0]);
    else show(found ?? [], found ? "Nothing matches. Try fewer letters." : "The search did not answer. Try again.");
  }

  input.addEventListener("input", () => {
    setField("");
    ask();
  });
  input.addEventListener("focus", () => has("eager") && ask());
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move && results.length) highlight(active + move);
    else if (move) ask();
    // A quick typist's Enter means the best match for the whole text, not for the part answered so far.
    else if (event.key === "Enter" && asking) pickOnArrival = true;
    else if (event.key === "Enter" && results.length) pick(results[active]);
    else if (event.key === "Escape" && !list.hidden) close();
    else return;
    event.preventDefault();
  });
  // The box keeps the focus, so a phone's keyboard stays up for the next card.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => {
    const result = results[[...list.children].indexOf(event.target.closest("li"))];
    if (result) pick(result);
  });
}

export function attachTypeaheads(root) {
  for (const input of root.querySelectorAll("input[data-typeahead]")) typeahead(input);
}
