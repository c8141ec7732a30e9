// A face-up card on the party's pile: why it is open or shut, and the next step.

import { Icon, html } from "../../js/preact.js";
import { useAnswer, useTable } from "../context.js";
import { RuleLink } from "../notes.js";
import { Reminders } from "./reading.js";
import { Action, Part, PieceRows, Portraits } from "./sheet.js";

export function Gate({ piece: { gate, family } }) {
  if (!gate || (family === "disaster" && !gate.open && !gate.missing)) return null;
  const ways = gate.missing ?? [];
  return html`
    <div class="notice gate ${gate.open ? "success" : "error"}" role="status">
      <p><${Icon} name=${gate.open ? "check" : "lock"} /> <strong>${ways.length > 1 ? "Shut. Any one would open it:" : gate.words}</strong></p>
      <div class="spread">
        ${ways.length > 1 && html`<ul class="grow">${ways.map((terms) => html`<li>${terms.join(" and ")}</li>`)}</ul>`}
        <${RuleLink} rule=${gate.rule} />
      </div>
    </div>`;
}

export function FindActions({ piece, find }) {
  const table = useTable();
  const { screen, finish, replace, close } = table;
  const [first, ...others] = find.actions ?? [];
  const sends = (action) => () => finish(action.command, action.label);
  const scramble = () => replace("scramble", { against: piece.id });
  const { action: dig } = screen.next;
  switch (find.offer) {
    case "take":
      return html`
        ${find.last && html`<p class="small muted">It is the pile's last card. Taking it leaves a hole, which cuts the path.</p>`}
        ${others.map((action) => html`<${Action} onClick=${sends(action)}>${action.label}<//>`)}
        <${Action} look="primary large block" icon="check" onClick=${sends(first)}>Take it<//>`;
    case "befall":
      if (!others.length) return html`<${Foretold} command=${first.command} /><${Action} look="primary large block" onClick=${sends(first)}>Let it happen<//>`;
      return html`
        <p><strong>Whom or what does it befall?</strong></p>
        <${Portraits} label="It befalls" pieces=${screen.some(find.choices)} onPick=${({ id }) => sends(find.actions.find(({ command }) => command.victim === id))()} />`;
    case "fight":
      return html`<${Action} look="primary large" icon="combat" onClick=${scramble}>Face it<//>`;
  }
  return html`
    ${find.offer === "storm" && html`<${Action} look="large" icon="combat" onClick=${scramble}>Storm it<//>`}
    ${screen.next.step === "turn_up"
      ? html`<${Action} look="primary large" icon="cards" onClick=${dig ? sends(dig) : table.unseen?.length || table.camera.on ? close : () => replace("turn-up")}>Turn up the next<//>`
      : html`<${Action} look="large" onClick=${close}>Close<//>`}`;
}

function Foretold({ command }) {
  const { view, link } = useTable();
  const { answer } = useAnswer(() => link.preview(command), [view.revision]);
  return html`<p class="outcome" role="status">${answer?.text ?? answer?.message}</p>`;
}

/** The held cards that could deal with it, by a play or by their text. */
export function FindChoices({ piece, find }) {
  const { screen } = useTable();
  if (find.offer === "take" || !piece.gate || piece.gate.open) return null;
  const held = screen.held(screen.active);
  const aimed = held.filter((each) => each.plays.some((play) => !play.helps && play.uses.some(({ command, lacks }) => !lacks && command.target === piece.id)));
  return html`
    ${aimed.length > 0 && html`<${Part} title="Could be played on it"><${PieceRows} pieces=${aimed} /><//>`}
    <${Reminders} pieces=${held} />`;
}

export function ApplyByHand({ pieces, player }) {
  const { screen, offered, open } = useTable();
  const faces = (label, some) => html`<${Portraits} label=${label} pieces=${some} onPick=${({ id }) => open("piece", { id })} />`;
  const others = pieces.filter((piece) => piece.left === undefined);
  return html`
    <${Part} title="Apply it by hand">
      ${faces("To damage, heal, adjust or Bonk", pieces.filter((piece) => piece.left !== undefined))}
      <div class="cluster">
        ${screen.board && html`<${Action} look="small" icon="map" onClick=${() => open("board")}>Move a token<//>`}
        ${offered("gain") && html`<${Action} look="small" icon="plus" onClick=${() => open("gain", { player })}>Gain a card<//>`}
        <${Action} look="small" icon="star" onClick=${() => open("score", { player })}>Score<//>
      </div>
      ${others.length > 0 && html`<details><summary>Discard or change another card</summary>${faces("Other cards", others)}</details>`}
    <//>`;
}
