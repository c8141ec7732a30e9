// @ts-check
// The sheets that stand in for naming a card, in a game whose cards the app holds.

import { html } from "../js/preact.js";
import { useTable } from "../table/context.js";
import { Action, Sheet } from "../table/sheets/sheet.js";

function TurnUpSheet() {
  const { screen, finish } = useTable();
  const { barred } = screen.next;
  const actions = !barred && html`
    <${Action} look="large" onClick=${() => finish({ do: "reveal", wait: true }, "Turn up a card")}>Only turn it up<//>
    <${Action} look="primary large" icon="cards" onClick=${() => finish({ do: "dig" }, "Dig")}>Dig<//>`;
  return html`<${Sheet} title="The top card" short actions=${actions}><p>${barred || "Digging takes card after card, until there is something to decide."}</p><//>`;
}

function DrawSheet() {
  const { finish } = useTable();
  const actions = html`<${Action} look="primary large" icon="cards" onClick=${() => finish({ do: "draw" }, "Draw a card")}>Draw<//>`;
  return html`<${Sheet} title="Draw a card" short actions=${actions}><p>Drawing takes the whole turn.</p><//>`;
}

export const ON_SCREEN = { "turn-up": TurnUpSheet, draw: DrawSheet };
