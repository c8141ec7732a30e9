// Between players: picking a fight, trading (X6), and a Parlay with its demands (X7).

import { html, useEffect, useState } from "../../js/preact.js";
import { useTable } from "../context.js";
import { Token } from "../faces.js";
import { together } from "../screen.js";
import { plural } from "../wording.js";
import { Action, Part, Portraits, Sheet, toggled } from "./sheet.js";

/** The cards of one player that could go to another. The site has the last word on each. */
function tradable(screen, giver, taker) {
  const demanded = screen.parlay.includes(giver) && screen.parlay.includes(taker);
  return screen.held(giver).filter((piece) => {
    if (piece.bearer && piece.type === "Enhancement") return false;
    return demanded || piece.family === "item" || piece.family === "character" || screen.piece(piece.bearer)?.charmed_by === taker;
  });
}

export function MeetingSheet({ player, other }) {
  const { screen, plays, finish, replace } = useTable();
  const [ticked, setTicked] = useState([]);
  const sides = [[player, other], [other, player]].map(([giver, taker]) => ({ giver, taker, pieces: tradable(screen, giver, taker) }));
  // A Character takes its cards along, so they are not given a second time.
  const gifts = sides.flatMap(({ taker, pieces }) => pieces.filter(({ id, bearer }) => ticked.includes(id) && !ticked.includes(bearer)).map(({ id }) => ({ do: "give", piece: id, player: taker })));
  const actions = html`
    <${Action} look="primary large" icon="swap" disabled=${!gifts.length} onClick=${() => finish(together(gifts), `Trade with ${other}`)}>
      ${gifts.length ? `Trade ${plural(gifts.length, "card")}` : "Tick cards to trade"}
    <//>`;
  return html`
    <${Sheet} title="${player} meets ${other}" tone="seat-${screen.party(other).seat}" actions=${actions}>
      ${screen.party(player).foes.includes(other) && plays(player) && html`
        <${Part} title="Attack or charm">
          <${Portraits} label="Whom to attack or charm" pieces=${screen.some(screen.party(other).characters)} onPick=${({ id }) => replace("scramble", { against: id, player })} />
        <//>`}
      ${sides.map(({ giver, taker, pieces }) => html`
        <${Part} key=${giver} title="${giver} gives ${taker}">
          <${Portraits} label="From ${giver}" pieces=${pieces} chosen=${({ id }) => ticked.includes(id)} onPick=${({ id }) => setTicked(toggled(ticked, id))}
            note=${({ bearer }) => bearer && `on ${screen.piece(bearer).name}`} />
          ${!pieces.length && html`<p class="muted">Nothing to give.</p>`}
        <//>`)}
    <//>`;
}

export function ParlaySheet() {
  const { screen, link, refusals, send, closeAll } = useTable();
  const [{ active: caller, turn }] = useState(screen);
  const [guests, setGuests] = useState([]);
  const [demands, setDemands] = useState({});
  const [calling, setCalling] = useState(false);
  const present = [caller, ...guests];
  // The sheet stays until the turn has passed, so that a refusal loses no demand.
  useEffect(() => void (screen.turn !== turn && closeAll()), [screen.turn]);

  async function call() {
    for (const tap of refusals) link.dismiss(tap.id);
    const made = guests.length ? present.map((name) => [name, demands[name]?.trim() ?? ""]) : [];
    setCalling(true);
    await send({ do: "parlay", turn, with: guests, demands: Object.fromEntries(made) }, "Parlay");
    setCalling(false);
  }

  return html`
    <${Sheet} title="${caller} calls a Parlay" actions=${html`<${Action} look="primary large" icon="chat" disabled=${calling} onClick=${call}>${guests.length ? "Hold the Parlay" : "Nobody came: end the turn"}<//>`}>
      <p class="muted">It takes ${caller}'s whole turn. Those who accept come to ${caller}'s pile, and each side makes one demand that cannot be refused.</p>
      ${screen.players.filter((party) => party.name !== caller && !party.out).map((party) => html`
        <label class="choice" key=${party.name}>
          <input type="checkbox" checked=${guests.includes(party.name)} onChange=${() => setGuests(toggled(guests, party.name))} /><${Token} party=${party} />${party.name} accepts
        </label>`)}
      ${guests.length > 0 && present.map((name) => html`
        <label class="field" key=${name}>${name} demands<input maxlength="300" value=${demands[name] ?? ""} onInput=${({ target }) => setDemands({ ...demands, [name]: target.value })} /></label>`)}
    <//>`;
}

export function DemandsSheet() {
  const { screen, view, plays, open } = useTable();
  const [caller, ...guests] = screen.parlay;
  const called = view.history.filter((line) => line.turn === screen.turn - 1 && line.text.includes("calls a Parlay")).pop();
  return html`
    <${Sheet} title="Settle the demands" short>
      ${called && html`<blockquote>${called.text}</blockquote>`}
      <p class="muted">Until this turn ends, any card that is not bound can change hands between them.</p>
      ${guests.filter((other) => plays(caller) || plays(other)).map((other) => html`<${Action} key=${other} icon="swap" onClick=${() => open("meeting", { player: caller, other })}>${caller} and ${other}<//>`)}
    <//>`;
}
