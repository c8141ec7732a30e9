// The map of piles. Without `onPile` it is only a picture, as on a TV.

import { Icon, html } from "../js/preact.js";
import { Face, Token, iconOf } from "./faces.js";
import { classes, listed, plural } from "./wording.js";

/** `lit(pile)` says which piles to light, and `spare` lists empty places that can be tapped too. It fits `room`. */
export function Board({ screen, face, onPile, lit = (pile) => Boolean(pile.move), spare = [], heading, room }) {
  const piles = [...screen.board.piles, ...spare.map((at) => ({ key: `${at}`, at, label: "", spare: true }))];
  const [xs, ys] = [0, 1].map((axis) => piles.map((pile) => pile.at[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const size = { "--columns": Math.max(...xs) - left + 1, "--rows": Math.max(...ys) - top + 1 };
  // In rem. A pile is a little wider than it is tall, and has a gap beside it.
  if (room) size["--pile"] = `${Math.max(2.75, Math.min(6, (room.width - 0.6) / size["--columns"] - 0.5, ((room.height - 0.6) / size["--rows"] - 0.5) * 1.15))}rem`;
  piles.sort((one, other) => one.at[1] - other.at[1] || one.at[0] - other.at[0]);
  return html`
    <div class="board" style=${size} role="group" aria-label="The board">
      ${piles.map((pile) => html`
        <${Pile} key=${pile.key} ...${{ pile, screen, face, onPile }} lit=${lit(pile)} heading=${heading === pile.key}
          place=${{ gridColumn: `${pile.at[0] - left + 1}`, gridRow: `${pile.at[1] - top + 1}` }} />`)}
    </div>`;
}

/** Of a pile's face-up cards, the one to show: its latest Disaster, or else its latest card. */
export const foremost = (cards) => cards.filter((card) => card.family === "disaster").pop() ?? cards[cards.length - 1];

function Pile({ pile, screen, face, onPile, lit, heading, place }) {
  const cards = (pile.cards ?? []).map((id) => screen.pieces[id]);
  const shown = foremost(cards);
  const parties = screen.players.filter((party) => pile.tokens?.includes(party.name));
  const current = pile.tokens?.includes(screen.active) && !screen.over;
  const kind = onPile ? { type: "button", onClick: () => onPile(pile) } : { role: "img" };
  return html`
    <${onPile ? "button" : "div"} ...${kind} style=${place} data-pile=${pile.label} aria-label=${pileWords(pile, cards, lit)}
      class=${classes("pile", lit && "lit", (pile.hole || pile.spare) && "hole", current && "current", heading && "pending", shown && "with-art", parties.length && "with-token", `deep-${Math.min(pile.face_down ?? 0, 3)}`)}>
      ${shown && html`<${Face} piece=${shown} face=${face} shape="pile-art" />`}
      <span class="pile-label">${pile.label}</span>
      ${shown && html`<span class="pile-kind type-${shown.family}"><${Icon} name=${iconOf(shown)} />${cards.length > 1 && cards.length}</span>`}
      ${pile.face_down > 0 && html`<span class="pile-count">${pile.face_down}</span>`}
      ${pile.spare && html`<${Icon} name="plus" />`}
      ${lit && pile.ride && html`<span class="pile-ride"><${Icon} name="vehicle" /></span>`}
      <span class="pile-tokens">${parties.map((party) => html`<${Token} party=${party} />`)}</span>
    <//>`;
}

function pileWords(pile, cards, lit) {
  if (pile.spare) return `The empty place at ${pile.at.join(", ")}`;
  const parts = [
    pile.hole ? "a hole" : `${plural(pile.face_down, "card")} face down`,
    cards.length && `${listed(cards.map((card) => card.name))} face up`,
    pile.tokens?.length && `${listed(pile.tokens)} here`,
    lit && pile.move && (pile.ride ? "within a ride" : "within reach"),
  ];
  return `Pile ${pile.label}: ${parts.filter(Boolean).join(", ")}`;
}
