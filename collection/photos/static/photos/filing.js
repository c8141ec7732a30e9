// Where confirmed copies go. The place and the condition are remembered from photo to photo.
import { html, useState } from "../js/preact.js";
import { choices } from "./api.js";

const REMEMBERED = "photos.filing";
const placeOf = (filing) => choices.places.find((place) => place.id === filing.place);
export const isBinder = (filing) => placeOf(filing)?.kind === "binder";

function remembered() {
  try {
    const last = JSON.parse(localStorage.getItem(REMEMBERED));
    return { place: placeOf(last)?.id ?? null, condition: last.condition };
  } catch {
    return { place: null, condition: "" };
  }
}

export function useFiling() {
  const [filing, setFiling] = useState(() => ({ ...remembered(), page: null, keep_layout: true }));
  const change = (part) => {
    const changed = { ...filing, ...part };
    setFiling(changed);
    try {
      localStorage.setItem(REMEMBERED, JSON.stringify({ place: changed.place, condition: changed.condition }));
    } catch {
      // Storage is off or full, so the choice lasts for this page only.
    }
  };
  return [filing, change];
}

/** " to Red binder", for the button that adds, so that a remembered place is never a surprise. */
export const destination = (filing) => (filing.place ? ` to ${placeOf(filing).name}` : "");

export function Filing({ filing, change, photo }) {
  const place = placeOf(filing);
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
          <option value="">Not graded</option>
          ${choices.conditions.map(([value, label]) => html`<option value=${value}>${label}</option>`)}
        </select>
      </label>
      ${inBinder && html`<label class="field">Page
        <input type="number" min="1" inputmode="numeric" placeholder="Next free" value=${filing.page ?? ""}
          onInput=${({ target }) => change({ page: target.valueAsNumber || null })} />
      </label>`}
    </div>
    ${inBinder && photo.pockets === place.pockets && html`<label class="check">
      <input type="checkbox" checked=${filing.keep_layout} onChange=${({ target }) => change({ keep_layout: target.checked })} />
      This is one page: each card keeps its pocket
    </label>`}
    ${!choices.places.length && html`<p class="muted small">
      <a href=${choices.places_url}>Make a binder</a>, and each photo of a page fills its pockets in order.
    </p>`}
  </section>`;
}
