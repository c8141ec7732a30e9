// One piece: what it is, what it can do now, and every way to change it by hand.

import { Icon, html } from "../../js/preact.js";
import { useTable } from "../context.js";
import { STATS, Shield, Stats, iconOf, isTyped } from "../faces.js";
import { stateWords } from "../party.js";
import { isGone } from "../screen.js";
import { plural } from "../wording.js";
import { Bonuses, ByHand, Deeds, Pads } from "./by_hand.js";
import { ApplyByHand, FindActions, FindChoices, Gate } from "./find.js";
import { Bearers, Plays } from "./plays.js";
import { CardHead, Mark, Questions, Words } from "./reading.js";
import { Action, Part, PieceRows, Sheet } from "./sheet.js";

/** It leads with what a player does with the card. Corrections are folded away at the end. */
export function PieceSheet({ id }) {
  const { screen, plays, may } = useTable();
  const piece = screen.piece(id);
  if (!piece) return html`<${Sheet} title="That card has gone"><p>It is no longer on the table. The history says what became of it.</p><//>`;
  const find = plays(screen.active) ? screen.find(id) : undefined;
  const player = piece.owner ?? screen.active;
  const unread = piece.automation !== "full" && piece.family !== "character" && find?.offer !== "take";
  const mine = may(piece, "play");
  const character = piece.zone === "party";
  const pads = piece.left !== undefined && (character || piece.gate) && !screen.over && html`<${Pads} piece=${piece} />`;
  const held = !character && piece.zone !== "board";
  const uses = mine && held && (piece.bearers.length > 0 || piece.plays.length > 0) && html`<div class="uses"><${Plays} piece=${piece} /><${Bearers} piece=${piece} /></div>`;
  const sums = STATS.filter((stat) => piece.sums[stat]);
  return html`
    <${Sheet} title=${piece.name} tone="type-${piece.family}" actions=${find ? html`<${FindActions} piece=${piece} find=${find} />` : uses}>
      <${CardHead} piece=${piece}>
        <div class="cluster tight">
          <span class="chip type-${piece.family}"><${Icon} name=${iconOf(piece)} />${piece.type}</span>
          ${!isTyped(piece) && piece.automation !== "full" && html`<${Mark} automation=${piece.automation} />`}
        </div>
        <div class="cluster"><${Shield} piece=${piece} /><p class="small muted grow">${whereWords(screen, piece)}</p></div>
        <${Stats} piece=${piece} only=${STATS.filter((stat) => stat !== "defense")} />
        ${piece.skills.length > 0 && html`<p class="small">${piece.skills.join(", ")}</p>`}
      <//>
      ${character && html`<${Challenge} piece=${piece} />`}
      ${mine && !held && html`<${Plays} piece=${piece} />`}
      <${Deeds} piece=${piece} />
      ${character && pads}
      <${Gate} piece=${piece} />
      <${Questions} piece=${piece} />
      ${!isTyped(piece) && html`<${Words} id=${piece.card} />`}
      ${sums.length > 0 && html`<ul class="sums plain" aria-label="Totals">${sums.map((stat) => html`<li class="tone-${stat}"><${Icon} name=${stat} />${piece.sums[stat]}</li>`)}</ul>`}
      ${mine && unread && html`<${ApplyByHand} pieces=${screen.held(player).filter((each) => each !== piece)} player=${player} />`}
      ${find && html`<${FindChoices} piece=${piece} find=${find} />`}
      ${piece.attached.length > 0 && html`<${Part} title="Attached"><${PieceRows} pieces=${screen.some(piece.attached)} words=${gearWords} /><//>`}
      <${Bonuses} piece=${piece} />
      ${!screen.over && html`<${ByHand} piece=${piece} unfolded=${unread || isGone(piece)}>${!character && pads}<//>`}
    <//>`;
}

const countWords = (piece) => [piece.uses !== undefined && `${plural(piece.uses, "use")} left`, piece.turns && `${plural(piece.turns, "turn")} left`, piece.counters && plural(piece.counters, "counter")];
const gearWords = (piece) => [piece.type, ...countWords(piece), piece.automation !== "full" && "has text to read"].filter(Boolean).join(" · ");

function whereWords(screen, piece) {
  const where = {
    party: `In ${piece.owner}'s party`,
    stock: `In ${piece.owner}'s stock`,
    attached: `On ${screen.piece(piece.bearer)?.name}`,
    in_play: `In play for ${piece.owner}`,
    board: "Face up",
    dead: "Dead",
    discarded: "Discarded",
  }[piece.zone];
  return [where, stateWords(piece), piece.hidden && "Hidden from the others", ...(isGone(piece) ? [] : countWords(piece))].filter(Boolean).join(" · ");
}

/** X6: another player's Character, within reach of a party that this device plays. */
function Challenge({ piece }) {
  const { screen, plays, replace } = useTable();
  const rivals = screen.players.filter((party) => party.foes.includes(piece.owner) && plays(party.name));
  return rivals.map(({ name }) => html`
    <${Action} key=${name} icon="combat" onClick=${() => replace("scramble", { against: piece.id, player: name })}>${name} attacks or charms<//>`);
}

export function DiscardsSheet({ player }) {
  const { screen } = useTable();
  const [dead, discards] = [screen.some(screen.party(player)?.dead), screen.some(screen.party(player)?.discards).reverse()];
  return html`
    <${Sheet} title="${player}'s dead and discards">
      <p class="muted">${dead.length + discards.length ? "Tap a card to read it, or to bring it back." : "There are none."}</p>
      <${PieceRows} pieces=${dead} words=${() => "Dead, and costs a point"} />
      <${PieceRows} pieces=${discards} />
    <//>`;
}
