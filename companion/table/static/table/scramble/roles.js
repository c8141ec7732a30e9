// Who takes the blow, and who attacks, charms or protects.

import { Icon, html } from "../../js/preact.js";
import { useTable } from "../context.js";
import { Face } from "../faces.js";
import { Action, Part, Portraits } from "../sheets/sheet.js";
import { capital } from "../wording.js";
import { ROLES, victimsOf, withRole, withVictim } from "./draft.js";

const STAT_OF = { attack: "attack", charm: "charm", protect: "defense" };

export function Victims({ draft, setDraft, ready }) {
  return draft.fronts.map(({ against, victim }) => {
    const victims = victimsOf(ready, against);
    const chosen = victims.includes(victim) ? victim : ready.find(against)?.plan?.victim;
    return victims.length > 1 && html`
      <${Part} key=${against} title=${draft.fronts.length > 1 ? `Who takes ${ready.piece(against).name}'s blow` : "Who takes the blow"}>
        <${Portraits} label="Takes the blow" pieces=${ready.some(victims)} chosen=${({ id }) => id === chosen} onPick=${({ id }) => setDraft(withVictim(draft, against, id))} />
      <//>`;
  });
}

export function Roles({ draft, setDraft, ready, player }) {
  const { screen, link } = useTable();
  const targets = draft.fronts.map((front) => front.against);
  const helpers = ready.some(ready.party(player).helpers).filter(({ id }) => !targets.includes(id));
  const guarding = screen.options.protect && targets.some((id) => victimsOf(ready, id).length > 1);
  const roles = ROLES.filter((role) => role !== "protect" || guarding);
  const everybody = (role) => setDraft(helpers.reduce((so, { id }) => withRole(so, id, role), draft));
  return html`
    <${Part} title="Who does what">
      ${!helpers.length && html`<p class="muted">Nobody can act.</p>`}
      ${helpers.map((piece) => {
        const job = draft.roles[piece.id] ?? {};
        return html`
          <div class="fighter" key=${piece.id}>
            <${Face} piece=${piece} face=${link.face} shape="portrait" />
            <strong class="grow">${piece.name}</strong>
            <div class="segmented" role="group" aria-label="${piece.name}'s part">
              ${roles.map((role) => html`
                <button type="button" class="tone-${STAT_OF[role]}" aria-pressed=${job.role === role} disabled=${role === "protect" && draft.fronts.some((front) => front.victim === piece.id)}
                  onClick=${() => setDraft(withRole(draft, piece.id, job.role === role ? null : role))}>
                  <span><${Icon} name=${STAT_OF[role]} />${piece.stats[STAT_OF[role]] ?? 0}</span><small>${capital(role)}</small>
                </button>`)}
            </div>
            ${targets.length > 1 && job.role && html`
              <select aria-label="${piece.name}'s target" value=${job.against} onChange=${({ target }) => setDraft(withRole(draft, piece.id, job.role, target.value))}>
                ${screen.some(targets).map(({ id, name }) => html`<option value=${id}>against ${name}</option>`)}
              </select>`}
          </div>`;
      })}
      ${helpers.length > 1 && html`
        <div class="cluster">
          <${Action} look="small" icon="attack" onClick=${() => everybody("attack")}>All attack<//>
          <${Action} look="small" icon="charm" onClick=${() => everybody("charm")}>All charm<//>
        </div>`}
    <//>`;
}
