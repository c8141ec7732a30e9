// @ts-check
// One sheet for any choice that a card or a rule puts to a player.

import { ComputerSteps, isComputer, namesForComputer } from "../../computers/computers.js";
import { html, useLayoutEffect } from "../../js/preact.js";
import { useTable } from "../context.js";
import { Face, FittedName, Shield, isTyped } from "../faces.js";
import { Picker } from "./picker.js";
import { CardHead, Words } from "./reading.js";
import { Action, Sheet } from "./sheet.js";

/** It opens on the chooser's own device, and closes on any once the choice is made. */
export function useChoices({ screen: { pending }, view, sits, open, closeKind }) {
  const mine = Boolean(pending) && (sits(pending.player) || namesForComputer(view));
  useLayoutEffect(() => {
    closeKind("choice");
    if (mine) open("choice");
  }, [mine, JSON.stringify(pending), pending && view.undo?.entry]);
}

export function ChoiceSheet() {
  const { screen, view, link, pending: taps, send } = useTable();
  const choice = screen.pending;
  if (!choice) return html`<${Sheet} title="That is settled" short />`;
  const sent = taps.some(({ command }) => command.do === "choose");
  const choose = (option, label) => sent || send({ do: "choose", option }, label);
  const title = isComputer(view, choice.player) ? `${choice.player}'s card` : view.you.seats.length === 1 && view.you.seats[0] === choice.player ? "Your choice" : `${choice.player} chooses`;
  const question = html`${isComputer(view, choice.player) && html`<${ComputerSteps} />`}<p class="asked" role="status">${choice.question}</p>`;
  const [pictured, worded] = [true, false].map((wanted) => choice.options.filter((option) => Boolean(option.card) === wanted));
  const buttons = worded.length > 0 && html`
    <div class="answers" role="group" aria-label="Answers">
      ${worded.map(({ id, label }) => html`<${Action} key=${id} look="large" disabled=${sent} data-option=${id} onClick=${() => choose(id, label)}>${label}<//>`)}
    </div>`;
  if (choice.names_card) return html`<${Picker} title=${title} unseen typed=${false} actions=${buttons} onPick=${([card]) => choose(card.id, card.name)}>${question}<//>`;

  const source = screen.piece(choice.source);
  // “Pick a card” says nothing of what becomes of it, but the card that asks does.
  const explains = source && !isTyped(source) && choice.question.includes(source.name);
  return html`
    <${Sheet} title=${title} tone="seat-${screen.party(choice.player).seat}" short actions=${buttons}>
      ${source ? html`<${CardHead} piece=${source}>${question}${explains && html`<div class="small"><${Words} id=${source.card} brief /></div>`}<//>` : question}
      ${pictured.length > 0 && html`
        <div class="portraits" role="group" aria-label="Cards to choose from">
          ${pictured.map(({ id, label, card, piece }) => html`
            <button type="button" key=${id} disabled=${sent} data-option=${id} onClick=${() => choose(id, label)}>
              <${Face} piece=${screen.piece(piece) ?? { card }} face=${link.face} shape="portrait" /><${Shield} piece=${screen.piece(piece) ?? {}} /><${FittedName} name=${label} />
            </button>`)}
        </div>`}
      ${!choice.options.length && html`<p class="muted">Only ${choice.player}'s own device is shown this choice. The host's next tap settles it by its default.</p>`}
    <//>`;
}
