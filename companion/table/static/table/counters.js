// @ts-check
// Defense counters on the score pad. They are no Characters: they score nothing, and fill up when the turn ends.

import { newId } from "../games/link.js";
import { Icon, html, useState } from "../js/preact.js";
import { useTable } from "./context.js";
import { Shield, asPiece } from "./faces.js";
import { Draft } from "./sheets/adjusting.js";
import { Action } from "./sheets/sheet.js";

export function Counters({ party }) {
  const { screen, view, scoreOnly, open, send } = useTable();
  const seated = !screen.over && (view.you.host || view.you.seats.length > 0);
  const step = (counter, damage, words, icon) => html`
    <button type="button" class="button square" data-repeatable disabled=${!seated} aria-label="${words} ${counter.name}"
      onClick=${() => send({ do: "counter", player: party.name, counter: counter.id, damage }, `${words} ${counter.name}`)}><${Icon} name=${icon} /></button>`;
  return html`
    ${(party.counters ?? []).map((counter) => html`
      <div class="counter" key=${counter.id} data-counter=${counter.name}>
        <button type="button" class="button quiet grow" disabled=${!seated} onClick=${() => open("counter", { player: party.name, counter })}><span class="truncate">${counter.name}</span></button>
        ${step(counter, 1, "Damage", "minus")}<${Shield} piece=${asPiece(counter)} />${step(counter, -1, "Heal", "plus")}
      </div>`)}
    ${scoreOnly && seated && html`
      <div><${Action} look="quiet small" icon="defense" aria-label="Add a Defense counter for ${party.name}" onClick=${() => open("counter", { player: party.name })}>Add a Defense counter<//></div>`}`;
}

export function CounterSheet({ player, counter = null }) {
  const { finish } = useTable();
  const [given, setGiven] = useState({ counter: counter?.id ?? newId(), name: counter?.name ?? "", defense: counter?.defense ?? "" });
  const command = { do: "counter", player, ...given, defense: Number(given.defense) };
  const field = (name) => ({ value: given[name], onInput: ({ target }) => setGiven({ ...given, [name]: target.value }) });
  return html`
    <${Draft} title="${player}'s Defense counter" short commands=${[command]} label="Defense counter">
      <label class="field">Full Defense<input type="number" inputmode="numeric" min="1" max="9999" required data-focus ...${field("defense")} /></label>
      <label class="field">Name<input maxlength="80" placeholder="Such as Akane" autocomplete="off" ...${field("name")} /></label>
      <p class="small muted">It scores nothing, and fills up again when the turn ends.</p>
      ${counter && html`<div><${Action} look="quiet danger" icon="trash" onClick=${() => finish({ ...command, defense: 0 }, `Put away ${counter.name}`)}>Put it away<//></div>`}
    <//>`;
}
