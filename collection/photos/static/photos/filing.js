// Where confirmed copies go. The choices are remembered from photo to photo, and ?place=ID makes one.
import { html, useState } from "../js/preact.js";
import { choices } from "./api.js";

const REMEMBERED = "photos.filing";
export const placeOf = (filing) => choices.places.find((place) => place.id === filing.place);
export const isBinder = (filing) => placeOf(filing)?.kind === "binder";

function remembered() {
  try {
    return JSON.parse(localStorage.getItem(REMEMBERED)) ?? {};
  } catch {
    return {};
  }
}

function remember(filing) {
  const { place, condition, already_counted } = filing;
  try {
    localStorage.setItem(REMEMBERED, JSON.stringify({ place, condition, already_counted }));
  } catch {
    // Storage is off or full, so the choice lasts for this page only.
  }
  return filing;
}

function firstFiling() {
  const last = remembered();
  const asked = { place: Number(new URLSearchParams(location.search).get("place")) };
  // Coming back from a review must not undo a choice made since.
  if (asked.place) history.replaceState(null, "", location.pathname);
  return remember({
    place: (placeOf(asked) ?? placeOf(last))?.id ?? null,
    condition: last.condition ?? "",
    already_counted: choices.has_unscanned && last.already_counted === true,
    page: null,
    keep_layout: true,
  });
}

export function useFiling() {
  const [filing, setFiling] = useState(firstFiling);
  return [filing, (part) => setFiling(remember({ ...filing, ...part }))];
}

export const destination = (filing) => (filing.place ? ` to ${placeOf(filing).name}` : "");

/** The words on the button that adds, so that a remembered choice is never a surprise. */
export function AddWords({ cards, filing }) {
  return html`<span>Add ${cards}${destination(filing)} ${filing.already_counted && html`<small>counting none twice</small>`}</span>`;
}

export function Filing({ filing, change, photo, plan, onlyNew }) {
  const inBinder = photo && isBinder(filing);
  return html`<section class="panel stack tight" aria-label="Where the copies go">
    <div class="filing">
      <label class="field">Put them in
        <select value=${filing.place ?? ""} onChange=${({ target }) => change({ place: Number(target.value) || null, page: null })}>
          <option value="">No place</option>
          ${choices.places.map(({ id, name }) => html`<option value=${id}>${name}</option>`)}
        </select>
      </label>
      <label class="field">Condition
        <select value=${filing.condition} onChange=${({ target }) => change({ condition: target.value })}>
          <option value="">Ungraded</option>
          ${choices.conditions.map(([value, label]) => html`<option value=${value}>${label}</option>`)}
        </select>
      </label>
      ${inBinder && html`<label class="field">Page
        <input type="number" min="1" inputmode="numeric" placeholder="Next free" value=${filing.page ?? ""}
          onInput=${({ target }) => change({ page: target.valueAsNumber || null })} />
      </label>`}
    </div>
    ${inBinder && plan?.looks_like_a_page && html`<label class="check">
      <input type="checkbox" checked=${filing.keep_layout} onChange=${({ target }) => change({ keep_layout: target.checked })} />
      This is one page: each card keeps its pocket
    </label>`}
    ${!onlyNew && choices.has_unscanned && html`<label class="check">
      <input type="checkbox" checked=${filing.already_counted} onChange=${({ target }) => change({ already_counted: target.checked })} />
      <span>I have typed or imported these already<br /><small class="muted">Those copies get the scan and the place. Only the rest are new.</small></span>
    </label>`}
    ${!onlyNew && !choices.places.some(({ kind }) => kind === "binder") && html`<p class="muted small">
      <a href=${choices.places_url}>Make a binder</a>, and each photo of a page fills its pockets in order.
    </p>`}
  </section>`;
}
