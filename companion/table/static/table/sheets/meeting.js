// @ts-check
// Between players: picking a fight, trading (X6), and a Parlay with its demands (X7).

import { isComputer } from "../../computers/computers.js";
import { html, useEffect, useState } from "../../js/preact.js";
import { useAnswer, useTable } from "../context.js";
import { Token } from "../faces.js";
import { together } from "../screen.js";
import { plural } from "../wording.js";
import { Action, Part, Portraits, Sheet, toggled } from "./sheet.js";

/** What was demanded in the Parlay that is being settled, if both of these players came to it. */
function demandsBetween({ screen, view }, ...players) {
  const made = view.history.filter((line) => line.demands).pop()?.demands ?? {};
  return players.every((name) => screen.parlay.includes(name)) ? players.filter((name) => made[name]).map((name) => `${name} demands “${made[name]}”`) : [];
}

export function MeetingSheet({ player, other }) {
  const table = useTable();
  const { screen, view, link, plays, finish, replace } = table;
  const [ticked, setTicked] = useState([]);
  const { answer, error } = useAnswer(link.actions, [view.revision]);
  if (!screen.party(player) || !screen.party(other)) return html`<${Sheet} title="That player has gone" short />`;
  const legal = [player, other].flatMap((name) => answer?.actions[name] ?? []).filter((command) => command.do === "give");
  const giftOf = (piece, taker) => legal.find((command) => command.piece === piece.id && command.player === taker);
  const sides = [[player, other], [other, player]].map(([giver, taker]) => ({ giver, taker, pieces: screen.held(giver).filter((piece) => giftOf(piece, taker)) }));
  // A card on a Character that is ticked goes along, and is not given a second time.
  const gifts = sides.flatMap(({ taker, pieces }) => pieces.filter(({ id, bearer }) => ticked.includes(id) && !ticked.includes(bearer)).map((piece) => giftOf(piece, taker)));
  const offering = [player, other].some((name) => isComputer(view, name));
  // An offer that is declined stays open, to be bettered.
  const offer = async () => {
    for (const tap of table.refusals) link.dismiss(tap.id);
    if ((await table.send(together(gifts), `Trade with ${other}`)).ok) table.closeKind("meeting");
  };
  const actions = html`
    <${Action} look="primary large" icon="swap" disabled=${!gifts.length || (offering && table.pending.length > 0)} onClick=${offering ? offer : () => finish(together(gifts), `Trade with ${other}`)}>
      ${gifts.length ? `${offering ? "Offer: trade" : "Trade"} ${plural(gifts.length, "card")}` : "Tick cards to trade"}
    <//>`;
  return html`
    <${Sheet} title="${player} meets ${other}" tone="seat-${screen.party(other).seat}" actions=${actions}>
      ${demandsBetween(table, player, other).map((words) => html`<blockquote>${words}</blockquote>`)}
      ${screen.party(player).foes.includes(other) && plays(player) && html`
        <${Part} title="Attack or charm">
          <${Portraits} label="Whom to attack or charm" pieces=${screen.some(screen.party(other).characters)} onPick=${({ id }) => replace("scramble", { against: id, player })} />
        <//>`}
      ${sides.map(({ giver, taker, pieces }) => html`
        <${Part} key=${giver} title="${giver} gives ${taker}">
          <${Portraits} label="From ${giver}" pieces=${pieces} chosen=${({ id }) => ticked.includes(id)} onPick=${({ id }) => setTicked(toggled(ticked, id))}
            note=${({ bearer }) => bearer && `on ${screen.piece(bearer).name}`} />
          ${!pieces.length && html`<p class="muted">${answer ? "Nothing to give." : (error ?? "Looking…")}</p>`}
        <//>`)}
    <//>`;
}

export function ParlaySheet() {
  const { screen, view, link, refusals, send, closeAll } = useTable();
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
          <input type="checkbox" checked=${guests.includes(party.name)} onChange=${() => setGuests(toggled(guests, party.name))} /><${Token} party=${party} />${isComputer(view, party.name) ? `Invite ${party.name}, who may decline` : `${party.name} accepts`}
        </label>`)}
      ${guests.length > 0 && present.filter((name) => !isComputer(view, name)).map((name) => html`
        <label class="field" key=${name}>${name} demands<input maxlength="300" value=${demands[name] ?? ""} onInput=${({ target }) => setDemands({ ...demands, [name]: target.value })} /></label>`)}
    <//>`;
}
