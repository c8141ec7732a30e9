// The table outranks the app: changing a piece directly.

import { Icon, html } from "../../js/preact.js";
import { useTable } from "../context.js";
import { isGone } from "../screen.js";
import { Action, Part } from "./sheet.js";

const AMOUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

export function Pads({ piece }) {
  const { finish } = useTable();
  const pad = (verb, title, icon, sign) => html`
    <div class="pad ${verb}" role="group" aria-label=${title}>
      <span class="eyebrow"><${Icon} name=${icon} /> ${title}</span>
      ${AMOUNTS.map((amount) => html`
        <button type="button" class="button" aria-label="${title} ${amount}" onClick=${() => finish({ do: verb, piece: piece.id, amount }, `${title} ${amount}, ${piece.name}`)}>${sign}${amount}</button>`)}
    </div>`;
  return html`<div class="pads">${pad("damage", "Damage", "attack", "−")}${pad("heal", "Heal", "heart", "+")}</div>`;
}

export function Bonuses({ piece }) {
  const { screen, send } = useTable();
  return piece.bonuses.length > 0 && html`
    <${Part} title="Bonuses and adjustments">
      <ul class="rows plain">
        ${piece.bonuses.map((bonus) => html`
          <li key=${bonus.id}>
            <span class="grow"><strong>${bonus.words}</strong><span class="helptext">${bonus.label}, ${bonus.lasts}</span></span>
            ${!screen.over && html`<${Action} look="quiet square" icon="close" aria-label="Remove ${bonus.words}" onClick=${() => send({ do: "unadjust", piece: piece.id, boost: bonus.id }, `Remove ${bonus.words}`)} />`}
          </li>`)}
      </ul>
    <//>`;
}

/** What a player does with a card in the course of a game, other than playing it. */
export function Deeds({ piece }) {
  const { screen, plays, finish } = useTable();
  const deed = (words, icon, verb) => html`<${Action} icon=${icon} onClick=${() => finish({ do: verb, piece: piece.id }, `${words}: ${piece.name}`)}>${words}<//>`;
  const deeds = [piece.form && deed("Change form", "refresh", "transform"), piece.zone === "attached" && deed("Take off", "down", "detach"), piece.hidden && deed("Show to all", "eye", "show")];
  return plays(piece.owner ?? screen.active) && deeds.some(Boolean) && html`<div class="cluster">${deeds}</div>`;
}

export function ByHand({ piece, unfolded, children }) {
  const { screen, plays, finish, open } = useTable();
  const { id, name, zone, owner } = piece;
  const charmer = screen.piece(piece.bearer)?.charmed_by;
  const keeper = plays(owner ?? screen.active);
  const character = zone === "party";
  const inflicts = keeper || plays(screen.active);
  const held = owner && !isGone(piece);
  const command = (words, icon, verb, more) => html`<${Action} look="small" icon=${icon} onClick=${() => finish({ do: verb, piece: id, ...more }, `${words}: ${name}`)}>${words}<//>`;
  const sheet = (words, icon, kind) => html`<${Action} look="small" icon=${icon} onClick=${() => open(kind, { id })}>${words}<//>`;
  const takers = screen.players.filter((party) => held && party.name !== owner && (keeper || plays(party.name)));
  const gifts = takers.map((party) => command(`${party.name === charmer ? "Hand over" : "Give"} to ${party.name}`, "swap", "give", { player: party.name }));
  const actions = [
    keeper && owner && isGone(piece) && command(zone === "dead" ? "Revive" : "Bring back", "heart", "revive"),
    inflicts && !isGone(piece) && sheet("Adjust", "edit", "adjust"),
    takers.length === 1 && gifts,
    inflicts && character && command(piece.bonked ? "End the Bonk" : "Bonk", "star", "bonk", { bonked: !piece.bonked }),
    inflicts && character && command("Slay", "skull", "slay"),
    keeper && zone !== "discarded" && command("Discard", "trash", "discard"),
    keeper && zone !== "discarded" && sheet("Wrong card?", "search", "swap"),
  ].filter(Boolean);
  return html`
    <details class="by-hand" open=${unfolded}>
      <summary>Correct by hand</summary>
      <div class="stack">${children}<div class="cluster">${actions}${takers.length > 1 && gifts}</div></div>
    </details>`;
}
