// @ts-check
// The party in one row: a tap on a face says who takes the blow, and the buttons under it what that Character does.

import { Icon, html } from "../../js/preact.js";
import { useTable } from "../context.js";
import { Face, Shield } from "../faces.js";
import { Action, Part, Portraits } from "../sheets/sheet.js";
import { capital } from "../wording.js";
import { ROLES, victimsOf, withRole, withVictim } from "./draft.js";

const STAT_OF = { attack: "attack", charm: "charm", protect: "defense" };

function victimOf(ready, { against, victim }) {
  return victimsOf(ready, against).includes(victim) ? victim : ready.find(against)?.plan?.victim;
}

export function Roles({ draft, setDraft, ready, player }) {
  const [first, ...later] = draft.fronts;
  const targets = draft.fronts.map((front) => front.against);
  const helpers = ready.party(player).helpers.filter((id) => !targets.includes(id));
  const victims = victimsOf(ready, first.against);
  const party = ready.some([...new Set([...ready.party(player).characters, ...helpers])].filter((id) => helpers.includes(id) || victims.includes(id)));
  const guarding = targets.some((id) => ready.find(id)?.plan?.may_protect);
  const roles = ROLES.filter((role) => role !== "protect" || guarding);
  const everybody = (role) => setDraft(helpers.reduce((so, id) => withRole(so, id, role), draft));
  return html`
    <section class="part" aria-label="Who does what">
      <div class="spread tight">
        <p class="small muted grow">${!helpers.length ? "Nobody can act. " : ""}${victims.length > 1 ? "Tap who takes the blow." : ""}</p>
        ${helpers.length > 1 && html`
          <${Action} look="small" onClick=${() => everybody("attack")}>All attack<//>
          <${Action} look="small" onClick=${() => everybody("charm")}>All charm<//>`}
      </div>
      <div class="fighters" style=${{ "--across": `${Math.min(Math.max(party.length, 4), 6)}` }}>
        ${party.map((piece) => html`<${Fighter} key=${piece.id} ...${{ piece, draft, setDraft, ready, victims }} roles=${helpers.includes(piece.id) ? roles : []} />`)}
      </div>
    </section>
    ${later.filter(({ against }) => victimsOf(ready, against).length > 1).map((front) => html`
      <${Part} key=${front.against} title="Who takes ${ready.piece(front.against).name}'s blow">
        <${Portraits} label="Takes the blow" pieces=${ready.some(victimsOf(ready, front.against))} chosen=${({ id }) => id === victimOf(ready, front)}
          onPick=${({ id }) => setDraft(withVictim(draft, front.against, id))} />
      <//>`)}`;
}

function Fighter({ piece, draft, setDraft, ready, victims, roles }) {
  const { screen, link } = useTable();
  const [first] = draft.fronts;
  const job = draft.roles[piece.id] ?? {};
  const struck = victims.length > 0 && victimOf(ready, first) === piece.id;
  return html`
    <div class="fighter" role="group" aria-label="${piece.name}'s part">
      <button type="button" class="face-tile type-${piece.family}" aria-label="${piece.name} takes the blow" aria-pressed=${struck} disabled=${!victims.includes(piece.id)}
        onClick=${() => setDraft(withVictim(draft, first.against, piece.id))}>
        <${Face} piece=${piece} face=${link.face} shape="close-up" /><${Shield} piece=${piece} />
        ${struck && html`<span class="corner unseen"><${Icon} name="disaster" /></span>`}
        <span class="fitted truncate">${piece.name}</span>
      </button>
      ${roles.map((role) => html`
        <button type="button" class="role tone-${STAT_OF[role]}" aria-pressed=${job.role === role} disabled=${role === "protect" && draft.fronts.some((front) => front.victim === piece.id)}
          onClick=${() => setDraft(withRole(draft, piece.id, job.role === role ? null : role))}>
          <span><${Icon} name=${STAT_OF[role]} />${piece.stats[STAT_OF[role]] ?? 0}</span><small>${capital(role)}</small>
        </button>`)}
      ${draft.fronts.length > 1 && job.role && html`
        <select aria-label="${piece.name}'s target" value=${job.against} onChange=${({ target }) => setDraft(withRole(draft, piece.id, job.role, target.value))}>
          ${screen.some(draft.fronts.map((front) => front.against)).map(({ id, name }) => html`<option value=${id}>${name}</option>`)}
        </select>`}
    </div>`;
}
