// @ts-check
// The table outranks the app: changing a piece directly.

import { Icon, html } from "../../js/preact.js";
import { useTable } from "../context.js";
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
  const { may, send } = useTable();
  return piece.bonuses.length > 0 && html`
    <${Part} title="Bonuses and adjustments">
      <ul class="rows plain">
        ${piece.bonuses.map((bonus) => html`
          <li key=${bonus.id}>
            <span class="grow"><strong>${bonus.words}</strong><span class="helptext">${bonus.label}, ${bonus.lasts}</span></span>
            ${may(piece, "adjust") && html`<${Action} look="quiet square" icon="close" aria-label="Remove ${bonus.words}" onClick=${() => send({ do: "unadjust", piece: piece.id, boost: bonus.id }, `Remove ${bonus.words}`)} />`}
          </li>`)}
      </ul>
    <//>`;
}

/** A button for each of these commands that the piece can be given from this device. */
function Commands({ piece, look = "", of }) {
  const { may, finish, open } = useTable();
  return of.filter(({ verb }) => may(piece, verb)).map(({ verb, words, icon, sheet, more }) => html`
    <${Action} look=${look} icon=${icon} onClick=${() => (sheet ? open(verb, { id: piece.id }) : finish({ do: verb, piece: piece.id, ...more }, `${words}: ${piece.name}`))}>${words}<//>`);
}

const DEEDS = [
  { verb: "transform", words: "Change form", icon: "refresh" },
  { verb: "detach", words: "Take off", icon: "down" },
  { verb: "show", words: "Show to all", icon: "eye" },
];

/** What a player does with a card in the course of a game, other than playing it. */
export function Deeds({ piece }) {
  const { may } = useTable();
  return DEEDS.some(({ verb }) => may(piece, verb)) && html`<div class="cluster"><${Commands} piece=${piece} of=${DEEDS} /></div>`;
}

export function ByHand({ piece, unfolded, children }) {
  const { screen } = useTable();
  const others = screen.players.filter(({ name }) => name !== piece.owner);
  const corrections = [
    { verb: "revive", words: piece.zone === "dead" ? "Revive" : "Bring back", icon: "heart" },
    { verb: "adjust", words: "Adjust", icon: "edit", sheet: true },
    { verb: "bonk", words: piece.bonked ? "End the Bonk" : "Bonk", icon: "star", more: { bonked: !piece.bonked } },
    { verb: "slay", words: "Slay", icon: "skull" },
    { verb: "discard", words: "Discard", icon: "trash" },
    { verb: "swap", words: "Wrong card?", icon: "search", sheet: true },
    ...others.map(({ name }) => ({ verb: "give", words: `Give to ${name}`, icon: "swap", more: { player: name } })),
  ];
  return html`
    <details class="by-hand" open=${unfolded}>
      <summary>Correct by hand</summary>
      <div class="stack">${children}<div class="cluster"><${Commands} piece=${piece} look="small" of=${corrections} /></div></div>
    </details>`;
}
