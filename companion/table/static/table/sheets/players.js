// @ts-check
// Who is at the table: renaming a player, adding one who comes late, and leaving.

import { html, useState } from "../../js/preact.js";
import { useTable } from "../context.js";
import { Token } from "../faces.js";
import { together } from "../screen.js";
import { Action, Sheet } from "./sheet.js";

export function PlayersSheet() {
  const { screen, link, refusals, plays, offered, send, close } = useTable();
  const [names, setNames] = useState({}); // As typed, by seat.
  const [newcomer, setNewcomer] = useState("");
  const [saving, setSaving] = useState(false);
  const renamed = screen.players.filter(({ seat, name }) => names[seat]?.trim() && names[seat].trim() !== name);
  const commands = renamed.map(({ seat, name }) => ({ do: "rename", player: name, name: names[seat] }));

  // It stays open until all is saved, so that a refusal loses nothing that was typed.
  async function submit(event) {
    event.preventDefault();
    const all = [...commands, ...(newcomer.trim() ? [{ do: "join", player: newcomer.trim() }] : [])];
    for (const tap of refusals) link.dismiss(tap.id);
    setSaving(true);
    if (!all.length || (await send(together(all), "Players")).ok) close();
    setSaving(false);
  }

  return html`
    <form class="sheet-form" onSubmit=${submit}>
      <${Sheet} title="Players" short actions=${html`<button class="button primary large" disabled=${saving}>Done</button>`}>
        ${screen.players.map((party) => html`
          <div class="cluster" key=${party.seat}>
            <${Token} party=${party} />
            <input class="grow" aria-label="Name of ${party.name}" maxlength="40" autocomplete="off" disabled=${!plays(party.name)}
              value=${names[party.seat] ?? party.name} onInput=${({ target }) => setNames({ ...names, [party.seat]: target.value })} />
            ${plays(party.name) && screen.players.length > 1 && html`
              <${Action} look="small" aria-label="${party.name} ${party.left ? "comes back" : "leaves"}"
                onClick=${() => send({ do: party.left ? "join" : "retire", player: party.name }, party.left ? "Come back" : "Leave")}>${party.left ? "Come back" : "Leave"}<//>`}
          </div>`)}
        ${offered("join") && html`<label class="field">Add a player<input maxlength="40" autocomplete="off" placeholder="Name" value=${newcomer} onInput=${({ target }) => setNewcomer(target.value)} /></label>`}
        <p class="small muted">${offered("join") && "A newcomer plays last, and enters a hand first. "}Somebody who leaves keeps their score, but cannot win.</p>
      <//>
    </form>`;
}
