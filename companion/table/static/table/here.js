// What the active party has before it: the cards on its pile, and the parties that it meets.
// The row never changes height, so that another player's find moves nothing below it.

import { Icon, html } from "../js/preact.js";
import { useTable } from "./context.js";
import { Face, Shield, Token } from "./faces.js";
import { classes, gateWords } from "./wording.js";

const OFFERS = { take: "Take it or leave it", befall: "About to befall", fight: "Blocks the way", storm: "Can be stormed" };

export function Here({ hint, hintOnly, digging }) {
  const { screen, plays, sits, open } = useTable();
  const party = screen.party(screen.active);
  const pile = screen.pileOf(party.name);
  const mine = plays(party.name);
  // On a phone whose turn it is not, the meeting is seen from that phone's own party.
  const viewer = mine ? party : (party.beside.map(screen.party).find(({ name }) => plays(name)) ?? party);
  const others = viewer.beside.map(screen.party).filter((other) => !other.out);
  const words = html`<p class="muted small">${hint}</p>`;
  if (hintOnly) return html`<div class="here">${words}</div>`;
  return html`
    <section class="here" aria-label=${pile ? `On pile ${pile.label}` : "On the table"} tabindex=${mine ? undefined : 0}>
      ${screen.outfit && sits(party.name) && html`<${Outfit} />`}
      ${[...screen.here].reverse().map((find) => html`<${Found} key=${find.piece} find=${find} />`)}
      ${(pile?.face_down > 0 || !screen.board) && !(digging && (screen.here.length || screen.outfit)) && html`
        <${Tile} disabled=${!mine} onClick=${() => open("turn-up")} title=${pile ? `Pile ${pile.label}` : "Scavenge"} words=${digging ? `${pile.face_down} face down. Tap the one that comes up.` : pile ? `${pile.face_down} face down` : "Turn up a card"}>
          <span class="thumb back" aria-hidden="true">?</span>
        <//>`}
      ${screen.options.draw_pile && !screen.begun && html`
        <${Tile} disabled=${!mine} onClick=${() => open("draw")} title="Draw a card" words="Takes the whole turn"><${Icon} name="cards" /><//>`}
      ${others.map((other) => html`
        <${Tile} key=${other.name} title=${other.name} disabled=${!plays(viewer.name)}
          words=${!plays(viewer.name) ? "Is here too" : viewer.foes.includes(other.name) ? "Trade or fight" : "Trade"}
          onClick=${() => open("meeting", { player: viewer.name, other: other.name })}>
          <${Token} party=${other} />
        <//>`)}
      ${hint && !screen.outfit && !screen.here.length && !others.length && words}
    </section>`;
}

/** A found Tool or Enhancement, one tap from its best bearer. */
function Outfit() {
  const { screen, link, busy, send } = useTable();
  const { action } = screen.outfit;
  const [piece, bearer] = screen.some([screen.outfit.piece, screen.outfit.bearer]);
  return html`
    <${Tile} title="Give to ${bearer.name}" words=${piece.type === "Enhancement" ? `${piece.name}, for good` : piece.name} tone="outfit" disabled=${busy.has(piece.id)}
      onClick=${() => send(action.command, action.label)} after=${html`<${Face} piece=${bearer} face=${link.face} shape="portrait" />`}>
      <${Face} piece=${piece} face=${link.face} shape="thumb" />
    <//>`;
}

function Found({ find }) {
  const { screen, link, busy, plays, open } = useTable();
  const piece = screen.piece(find.piece);
  const fights = find.offer === "fight" && plays(screen.active);
  const words = piece.family === "location" || piece.gate?.open ? gateWords(piece) : (find.offer === "take" && !plays(screen.active) ? piece.type : (OFFERS[find.offer] ?? piece.type));
  return html`
    <${Tile} title=${piece.name} words=${words} tone=${classes(`found type-${piece.family}`, busy.has(piece.id) && "pending")}
      onClick=${() => (fights ? open("scramble", { against: piece.id }) : open("piece", { id: piece.id }))}
      after=${html`<${Shield} piece=${piece} />`}>
      <${Face} piece=${piece} face=${link.face} shape="thumb" />
    <//>`;
}

function Tile({ title, words, tone, after, children, ...button }) {
  return html`
    <button type="button" class=${classes("here-tile", tone)} ...${button}>
      ${children}<span class="grow"><strong class="truncate">${title}</strong><small>${words}</small></span>${after}
    </button>`;
}
