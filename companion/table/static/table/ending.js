// Ending a turn in which somebody dies, ending the game, and the final scores.

import { csrfHeaders } from "../js/csrf.js";
import { Icon, html } from "../js/preact.js";
import { useTable } from "./context.js";
import { Token } from "./faces.js";
import { Part, PieceRows, Sheet } from "./sheets/sheet.js";
import { doomWords } from "./steps.js";
import { namesOf, verdict } from "./wording.js";

export function EndTurnSheet() {
  const { screen, finish, close } = useTable();
  const doomed = screen.some(screen.doomed);
  const lost = doomed.flatMap((piece) => screen.some(piece.attached));
  const rescues = screen.all.filter((piece) => piece.saves && doomed.some(({ owner }) => owner === piece.owner));
  const provoked = screen.players.filter((party) => party.name !== screen.active && party.foes.length);
  const actions = html`
    <button type="button" class="button large" onClick=${close}>Not yet</button>
    <button type="button" class="button large danger" onClick=${() => finish(screen.end_turn.command, screen.end_turn.label)}>End turn</button>`;
  return html`
    <${Sheet} title=${doomed.length ? doomWords(screen) : "Nobody will die"} tone="tone-bad" short actions=${actions}>
      <${PieceRows} pieces=${doomed} words=${(piece) => `Needs ${1 - piece.left} more Defense to live`} />
      ${screen.end_turn.warning && html`<p class="notice warning">${screen.end_turn.warning}</p>`}
      ${lost.length > 0 && html`<p>${namesOf(lost)} will be lost too.</p>`}
      ${provoked.length > 0 && html`<p>${namesOf(provoked)} may heal or strike back until the turn ends.</p>`}
      ${rescues.length > 0 && html`<${Part} title="Could still help"><${PieceRows} pieces=${rescues} /><//>`}
    <//>`;
}

/** Before an action that the rules would have go otherwise. */
export function WarningSheet({ action }) {
  const { send, close, closeAll } = useTable();

  function go() {
    closeAll();
    send(action.command, action.label);
  }

  const actions = html`
    <button type="button" class="button large primary" onClick=${close}>Not yet</button>
    <button type="button" class="button large danger" onClick=${go}>${action.label}</button>`;
  return html`
    <${Sheet} title=${action.warning} tone="tone-warn" short actions=${actions}>
      <p>A Disaster strikes first. If the party goes on without facing it, the history notes that as the table's decision.</p>
    <//>`;
}

export function EndGameSheet() {
  const { screen, send, close, closeAll } = useTable();

  function end() {
    closeAll();
    send({ do: "end_game" }, "End the game");
  }

  const actions = html`
    <button type="button" class="button large" onClick=${close}>Play on</button>
    <button type="button" class="button large primary" onClick=${end}>End the game</button>`;
  return html`
    <${Sheet} title="End the game?" short actions=${actions}>
      <p>${screen.ending ?? "There is still something to play for, but the table may stop at any time."}</p>
      ${screen.doomed.length > 0 && html`<p class="notice warning">Whoever is down still counts as living. If the turn ends first, ${doomWords(screen)}.</p>`}
      <${Standings} />
    <//>`;
}

function Standings() {
  const { screen, view } = useTable();
  return html`
    <ol class="rows plain standings">
      ${[...screen.players].sort((one, other) => other.score - one.score).map((party) => html`
        <li key=${party.name}>
          <${Token} party=${party} />
          <span class="grow">
            <strong>${party.name} ${screen.winners.includes(party.name) && html`<${Icon} name="trophy" />`}</strong>
            <span class="helptext">${party.sum}${view.hidden[party.name] > 0 && ", and hidden cards"}</span>
          </span>
          <b class="number">${party.score}</b>
        </li>`)}
    </ol>`;
}

export function Ending() {
  const { screen, pages } = useTable();
  const page = (name, icon, words) => pages[name] && html`<a class="button" href=${pages[name]}><${Icon} name=${icon} />${words}</a>`;
  return html`
    <section class="hero ending stack" aria-label="Final scores">
      <p class="eyebrow">${screen.goal ? `The goal: ${screen.goal}` : "Final scores"}</p>
      <h2>${verdict(screen)}</h2>
      <${Standings} />
      <div class="cluster">
        ${pages.rematch && html`
          <form method="post" action=${pages.rematch}>
            <input type="hidden" name="csrfmiddlewaretoken" value=${csrfHeaders()["X-CSRFToken"]} />
            <button class="button sunny"><${Icon} name="refresh" />Rematch</button>
          </form>`}
        ${page("putBack", "box", "Put the cards back")}${page("record", "chart", "The record")}${page("newGame", "plus", "New game")}
      </div>
    </section>`;
}
