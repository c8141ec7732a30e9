// Small pictures of cards, stats and players. `face(card, small)` gives a picture's address.

import { Icon, html } from "../js/preact.js";
import { capital, classes } from "./wording.js";

export const STATS = ["attack", "defense", "movement", "charm", "energy"];
export const isTyped = (piece) => piece.card.startsWith("typed:");
export const iconOf = (piece) => (piece.type === "Haven" ? "haven" : piece.family);

/** `shape` is card-face, thumb, or portrait or close-up for its art alone. A card typed in at the table has no picture. */
export function Face({ piece, face, shape = "card-face", large = false }) {
  const name = `${shape} type-${piece.family}`;
  if (isTyped(piece)) return html`<span class="${name} typed" aria-hidden="true"><${Icon} name=${iconOf(piece)} /></span>`;
  const picture = (look) => html`<img class=${look} src=${face(piece.card, !large)} alt="" width="326" height="470" draggable="false" />`;
  return shape === "portrait" || shape === "close-up" ? html`<span class="${name} close-up">${picture()}</span>` : picture(name);
}

export function Stat({ stat, value, printed }) {
  const changed = printed !== undefined && printed !== value;
  return html`
    <span class=${classes("stat", `tone-${stat}`, changed && (value > printed ? "raised" : "lowered"))} title=${capital(stat)}>
      <${Icon} name=${stat} /><span class="sr-only">${capital(stat)} </span>${value}
    </span>`;
}

export function Stats({ piece, only = STATS }) {
  const known = only.filter((stat) => stat in piece.stats);
  return known.length > 0 && html`<span class="stats">${known.map((stat) => html`<${Stat} stat=${stat} value=${piece.stats[stat]} printed=${piece.printed[stat]} />`)}</span>`;
}

/** A Defense counter of the score pad, as a Shield takes it. */
export const asPiece = ({ defense, damage = 0 }) => ({ left: defense - damage, stats: { defense }, down: damage >= defense });

/** The Defense that is left, large enough to read across the table. */
export function Shield({ piece }) {
  if (piece.left === undefined) return null;
  const hurt = piece.left < piece.stats.defense;
  return html`
    <span class="shield ${piece.down ? "tone-bad" : hurt ? "tone-warn" : "tone-defense"}">
      <${Icon} name=${piece.down ? "skull" : "defense"} /><span class="sr-only">Defense </span><b>${piece.left}</b>
      ${hurt && html`<small>/${piece.stats.defense}</small>`}
    </span>`;
}

/** The face of the party's first Character, ringed in its colour, or else its initial alone. */
export function Token({ party }) {
  return html`
    <span class=${classes("token", `seat-${party.seat}`, party.portrait && "with-face")} aria-hidden="true">
      ${party.portrait && html`<span class="close-up"><img src=${party.portrait} alt="" draggable="false" /></span>`}<span>${party.initial}</span>
    </span>`;
}

/** A name that shrinks until its longest word fits its tile, whose least width is --tile. */
export function FittedName({ name, class: look = "", children = null }) {
  const letters = Math.max(...name.split(/[\s-]/).map((word) => word.length));
  return html`<span class="fitted ${look}" style=${{ "--letters": letters }}>${name}${children}</span>`;
}
