// @ts-check
// The sheets that bring a card into the game, each a Picker with its own command.

import { newId } from "../../games/link.js";
import { html, useEffect, useState } from "../../js/preact.js";
import { useTable } from "../context.js";
import { stepsOf, together } from "../screen.js";
import { turnUp } from "../steps.js";
import { namesOf, plural } from "../wording.js";
import { Picker, picked } from "./picker.js";
import { Action, Portraits } from "./sheet.js";
import { keepTyped } from "./typed.js";

/** `shown` is a card that the camera has seen. */
export function GainSheet({ player, shown }) {
  const { screen, rules, pending, plays, send, close, replace, open, setFront } = useTable();
  const party = screen.party(player);
  const [opening] = useState(!party.characters.length && !party.out);
  const held = screen.held(player);
  const coming = pending.flatMap((tap) => stepsOf(tap.command)).filter((step) => step.do === "gain" && step.player === player);
  const next = opening && screen.players.find((other) => other.seat > party.seat && !other.characters.length && !other.out && plays(other.name));

  function gain(cards) {
    send(together(cards.map((card) => ({ do: "gain", player, as: newId(), ...card.naming }))), `${player} gains ${namesOf(cards)}`);
    if (!opening) close();
  }

  useEffect(() => void (shown && gain([picked(shown)])), []);

  function done() {
    if (!keepTyped()) return;
    close();
    if (plays(screen.active)) setFront(screen.active);
  }

  const actions = opening && html`
    <p class="small" role="status">${player} holds ${plural(held.length + coming.length, "card")}. An opening hand is ${rules.hand.size}, with a Character among them.</p>
    ${next && html`<${Action} look="large" onClick=${() => keepTyped() && replace("gain", { player: next.name })}><span class="truncate">Next: ${next.name}</span><//>`}
    <${Action} look="primary large" onClick=${done}>Done<//>`;
  return html`
    <${Picker} title=${opening ? `${player}'s opening hand` : `A card for ${player}`} families=${rules.hand.families} several onPick=${gain} actions=${actions}>
      ${opening && held.length > 0 ? html`<${Portraits} label="In the hand" pieces=${held} onPick=${({ id }) => open("piece", { id })} />` : undefined}
    <//>`;
}

export function TurnUpSheet() {
  const table = useTable();
  const { screen, close } = table;

  function reveal([card]) {
    close();
    turnUp(table, card, screen.next.last);
  }

  return html`<${Picker} title="Which card is it?" unseen onPick=${reveal}>${screen.next.barred && html`<p class="notice warning">${screen.next.barred}</p>`}<//>`;
}

/** It stays until the turn has passed, since a card that cannot be held is drawn again. */
export function DrawSheet() {
  const { screen, view, send, closeKind } = useTable();
  const [before] = useState(view);
  useEffect(() => void (screen.turn !== before.turn && closeKind("draw")), [screen.turn]);
  const again = view.revision > before.revision && view.undo && `${view.undo.text} Draw another.`;
  return html`
    <${Picker} title="Which card was drawn?" unseen drawing onPick=${([card]) => send({ do: "draw", as: newId(), ...card.naming }, `Draw ${card.name}`)}>
      <p class="notice" role="status">${again || "Drawing takes the whole turn."}</p>
    <//>`;
}

export function LaySheet({ at }) {
  const { send, closeAll } = useTable();

  function lay([card]) {
    closeAll();
    send({ do: "lay", as: newId(), at, ...card.naming }, `Lay ${card.name}`);
  }

  return html`<${Picker} title="Which place is it?" families=${["location"]} onPick=${lay} />`;
}

export function SwapSheet({ id }) {
  const { screen, finish } = useTable();
  const piece = screen.piece(id);
  return html`<${Picker} title="What is it really?" unseen=${piece?.zone === "board"} onPick=${([card]) => finish({ do: "swap", piece: id, ...card.naming }, `Swap for ${card.name}`)} />`;
}

export function LookUpSheet() {
  const { open } = useTable();
  return html`<${Picker} title="Look up a card" typed=${false} onPick=${([found]) => open("card", { found })} />`;
}
