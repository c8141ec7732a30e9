// Whose turn it is, the connection, and everybody's score. A score brings that player's party to the front.

import { Icon, html } from "../js/preact.js";
import { CameraButton } from "./camera.js";
import { useTable } from "./context.js";
import { Token } from "./faces.js";
import { CONNECTION, capital, classes } from "./wording.js";

export function Header() {
  const { screen, view, pages, connection, scoreOnly, open } = useTable();
  const yours = view.you.seats.length === 1 && view.you.seats[0] === screen.active;
  // Friends join in the first round. After it, the menu is near enough.
  const inviting = pages.host && screen.players.length - Object.keys(view.computers?.levels ?? {}).length > 1 && screen.turn <= screen.players.length && !screen.over;
  const about = [`Turn ${screen.turn}`, !screen.over && screen.phase && capital(screen.phase), screen.goal];
  return html`
    <header class="table-head seat-${screen.party(screen.active).seat}">
      <button type="button" class="button quiet square" aria-label="Menu" onClick=${() => open("menu")}><${Icon} name="menu" /></button>
      <div class="whose-turn">
        <h1 class="truncate">${screen.over ? "Game over" : yours ? "Your turn" : `${screen.active}'s turn`}</h1>
        <p class="truncate">${about.filter(Boolean).join(" · ")}</p>
      </div>
      ${!scoreOnly && html`<${Scores} />`}
      ${inviting && html`<a class="button small invite" href=${pages.host}><${Icon} name="phone" />Invite</a>`}
      <span class="connection ${connection}" role="status">${CONNECTION[connection]}</span>
      ${!scoreOnly && !screen.over && !view.on_screen && html`<${CameraButton} />`}
      <button type="button" class="button quiet square" aria-label="Rules" onClick=${() => open("rule")}><${Icon} name="book" /></button>
    </header>`;
}

function Scores() {
  const { screen, view, front, setFront } = useTable();
  if (screen.players.length === 1) return null;
  return html`
    <div class="scores" role="group" aria-label="Scores and parties">
      ${screen.players.map((party) => html`
        <button type="button" key=${party.name} aria-pressed=${party.name === front} onClick=${() => setFront(party.name)} data-seat=${party.name}
          class=${classes(`seat-${party.seat}`, party.name === screen.active && !screen.over && "active", party.out && "out")}>
          <${Token} party=${party} /><span class="truncate">${party.name}</span><b>${party.score}${view.hidden[party.name] > 0 && "+"}</b>
        </button>`)}
    </div>`;
}
