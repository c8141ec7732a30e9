// A card that is in no list: a nameless Item, or anything else with its stats typed in.

import { Icon, html, useState } from "../../js/preact.js";
import { STATS } from "../faces.js";
import { capital } from "../wording.js";
import { Segmented } from "./sheet.js";

const KINDS = {
  character: { type: "Character", stats: STATS, needs: "defense" },
  item: { type: "Item", stats: [] },
  disaster: { type: "Minor Disaster", stats: ["attack", "defense"] },
  location: { type: "Location", stats: ["attack", "defense"] },
};

export const nameless = { name: "Item", family: "item", naming: { typed: { type: "Item" } } };

/** Before a sheet is left: uses a card that is being typed in. False if it is incomplete, which the form then says. */
export function keepTyped() {
  const form = document.querySelector(".layer:not([hidden]) .typed-card");
  if (!form || [...new FormData(form).values()].every((value) => !value)) return true;
  if (!form.reportValidity()) return false;
  form.querySelector(".primary").click();
  return true;
}

export function TypedCard({ name, families, onPick }) {
  const offered = Object.keys(KINDS).filter((family) => !families || families.includes(family));
  const [family, setFamily] = useState(offered[0]);
  const { type, stats, needs } = KINDS[family];

  function submit(event) {
    event.preventDefault();
    const form = new FormData(event.target);
    const given = stats.filter((stat) => form.get(stat)).map((stat) => [stat, Number(form.get(stat))]);
    const typed = { type, name: form.get("name"), stats: Object.fromEntries(given) };
    onPick({ name: typed.name || capital(family), family, naming: { typed } });
  }

  return html`
    <form class="stack typed-card" onSubmit=${submit}>
      <${Segmented} label="Kind of card" options=${offered.map((each) => [each, capital(each)])} value=${family} onPick=${setFamily} />
      <label class="field">Name<input name="name" maxlength="80" defaultValue=${name} autocomplete="off" /></label>
      <div class="typed-stats">
        ${stats.map((stat) => html`
          <label class="field tone-${stat}" key=${stat}>
            <span class="tinted nowrap"><${Icon} name=${stat} /> ${capital(stat)}</span>
            <input name=${stat} type="number" inputmode="numeric" min="0" max="9999" required=${stat === needs} />
          </label>`)}
      </div>
      <button class="button primary">Use this card</button>
    </form>`;
}
