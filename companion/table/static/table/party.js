// @ts-check
// One player's side of the table: Characters, hand, cards in play, the dead and the score.

import { Icon, html } from "../js/preact.js";
import { useTable } from "./context.js";
import { Counters } from "./counters.js";
import { Face, FittedName, Shield, Stat, Stats, Token } from "./faces.js";
import { classes, plural, signed } from "./wording.js";

export function Party({ party }) {
  const { screen, view, front, scoreOnly, plays, offered, open } = useTable();
  const hidden = view.hidden[party.name];
  const stock = screen.some(party.stock);
  const items = stock.filter((piece) => piece.family === "item");
  const hand = stock.filter((piece) => piece.family !== "item");
  const loose = [...screen.some(party.in_play), ...hand, ...items];
  const count = party.characters.length;
  return html`
    <section class=${classes("party", `seat-${party.seat}`, party.name === front && "front")} aria-label="${party.name}'s party" data-party=${party.name}>
      <div class="party-head">
        <${Token} party=${party} />
        <h2 class="truncate">${party.name}</h2>
        ${party.out && html`<span class="chip tone-bad">${party.left ? "Left" : "Out"}</span>`}
        ${scoreOnly && party.name === screen.active && !screen.over && html`<span class="chip">Playing</span>`}
        ${screen.board && count > 0 && html`<${Stat} stat="movement" value=${party.movement} />`}
        <span class="grow"></span>
        ${party.dead.length + party.discards.length > 0 && html`
          <button type="button" class="button quiet square" aria-label="Dead and discards" onClick=${() => open("discards", { player: party.name })}>
            <${Icon} name=${party.dead.length ? "skull" : "trash"} />${party.dead.length || ""}
          </button>`}
        ${plays(party.name) && !scoreOnly && offered("gain") && html`
          <button type="button" class="button small" aria-label="Add a card for ${party.name}" onClick=${() => open("gain", { player: party.name })}><${Icon} name="plus" />Card</button>`}
        <${Score} party=${party} />
      </div>
      <${Counters} party=${party} />
      ${count > 0 && html`
        <ul class=${classes("characters plain", count > 4 && "crowded")} style=${{ "--across": `${Math.min(Math.max(count, 4), 6)}` }}>
          ${screen.some(party.characters).map((piece) => html`<${Character} key=${piece.id} piece=${piece} />`)}
        </ul>`}
      ${(loose.length > 0 || hidden > 0) && html`
        <ul class="hand plain" aria-label="${party.name}'s other cards">
          ${loose.map((piece) => html`<${Held} key=${piece.id} piece=${piece} />`)}
          ${hidden > 0 && html`<li class="face-tile back"><b class="display" aria-hidden="true">${hidden}</b><${FittedName} name=${plural(hidden, "hidden card")} /></li>`}
        </ul>`}
      ${!scoreOnly && !count && !loose.length && !hidden && !party.out && html`<p class="muted">No cards yet. Add ${party.name}'s opening hand, by name or by photo.</p>`}
    </section>`;
}

/** With no cards to count, the score is kept by hand, a tap a point. A pad that is in use stays when cards come. */
function Score({ party }) {
  const { screen, view, pending, scoreOnly, plays, open, send } = useTable();
  const pad = scoreOnly || (!screen.board && screen.players.some((each) => each.by_hand));
  const coming = pending.filter(({ command }) => command.do === "score" && command.player === party.name);
  const score = coming.reduce((sum, tap) => sum + tap.command.amount, party.score);
  const step = (amount, icon) => pad && plays(party.name) && html`
    <button type="button" class="button square" data-repeatable aria-label="${signed(amount)} for ${party.name}"
      onClick=${() => send({ do: "score", player: party.name, amount }, `${signed(amount)} for ${party.name}`)}><${Icon} name=${icon} /></button>`;
  return html`
    ${step(-1, "minus")}
    <button type="button" class=${classes("score", coming.length && "pending")} onClick=${() => open("score", { player: party.name })}>
      <span class="sr-only">${party.name}'s score: </span><${Icon} name="star" /><b data-score>${score}</b>${view.hidden[party.name] > 0 && "+"}
    </button>
    ${step(1, "plus")}`;
}

export function stateWords(piece) {
  if (piece.down && piece.zone === "party") return "Down";
  if (piece.charmed_by) return `Charmed by ${piece.charmed_by}`;
  if (piece.bonked) return "Bonked";
  if (piece.held_by) return `Held: ${piece.held_by}`;
  return piece.form === 2 ? "Second form" : "";
}

function Character({ piece }) {
  const { screen, link, busy, open } = useTable();
  const state = stateWords(piece);
  return html`
    <li class=${classes("character", (piece.down || piece.bonked) && "fallen", busy.has(piece.id) && "pending")} data-piece=${piece.name}>
      <button type="button" class="card-tile" onClick=${() => open("piece", { id: piece.id })}>
        <span class="card-name truncate">${piece.name}</span>
        <span class="art">
          <${Face} piece=${piece} face=${link.face} shape="close-up" large />
          <${Shield} piece=${piece} />
          ${state && html`<span class="ribbon">${state}</span>`}
          <${Hidden} piece=${piece} />
          <span class="gear">
            ${screen.some(piece.attached).map((each) => html`<span key=${each.id} title=${each.name}><${Face} piece=${each} face=${link.face} shape="thumb" /><span class="sr-only">with ${each.name}</span></span>`)}
          </span>
          <${Reminder} pieces=${[piece, ...screen.some(piece.attached)]} />
        </span>
        <${Stats} piece=${piece} only=${["attack", "charm", "movement"]} />
      </button>
    </li>`;
}

function Held({ piece }) {
  const { link, busy, open } = useTable();
  const left = piece.zone === "in_play" && (piece.turns ? plural(piece.turns, "turn") : "In play");
  return html`
    <li class=${classes(busy.has(piece.id) && "pending")} data-piece=${piece.name}>
      <button type="button" class="face-tile type-${piece.family}" onClick=${() => open("piece", { id: piece.id })}>
        <${Face} piece=${piece} face=${link.face} shape="close-up" />
        ${left && html`<span class="ribbon">${left}</span>`}
        <${Hidden} piece=${piece} />
        ${left && html`<${Reminder} pieces=${[piece]} />`}
        <${FittedName} name=${piece.name}><span class="sr-only">, ${piece.type}</span><//>
      </button>
    </li>`;
}

const Hidden = ({ piece }) => piece.hidden && html`<span class="corner unseen" title="Hidden from the others"><${Icon} name="lock" /><span class="sr-only">hidden</span></span>`;

function Reminder({ pieces }) {
  const unread = pieces.some((piece) => piece.automation !== "full");
  return unread && html`<span class="corner" title="Has text for the table to apply"><${Icon} name="eye" /><span class="sr-only">has text to read</span></span>`;
}
