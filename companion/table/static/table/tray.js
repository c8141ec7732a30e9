// @ts-check
// The cards that this game has not shown yet. One tap says which came up.

import { html, useEffect, useState } from "../js/preact.js";
import { useTable } from "./context.js";
import { useRoom } from "./room.js";
import { UnseenFace, byKind, picked } from "./sheets/picker.js";
import { turnUp } from "./steps.js";

// In rem: the least that a finger can hit, and the most that a face needs.
const [SMALLEST, LARGEST, GAP] = [2.75, 7, 0.2];

/** Sorted by kind and then by name, which says nothing of where they lie. Null in a game whose cards are not known. */
export function useUnseen({ view, connection }, link, wanted) {
  const [cards, setCards] = useState(null);
  const { screen } = view;
  // It changes only when a card comes up, goes back, or is swapped for another.
  const about = JSON.stringify([screen.board?.piles.map((pile) => pile.face_down), Object.values(screen.pieces).map((piece) => piece.card)]);
  useEffect(() => {
    let latest = wanted && Boolean(screen.board);
    const keep = (found) => latest && setCards((before) => (found.length || before ? found.sort(byKind) : null));
    if (latest) link.suggest("").then(keep, () => {}); // The last list stands while offline.
    return () => {
      latest = false;
    };
  }, [wanted, about, connection]);
  return cards;
}

/** The number of columns that gives the largest faces with none out of sight, if any does. */
function arrange(count, { width, height }) {
  const most = Math.max(1, Math.floor((width + GAP) / (SMALLEST + GAP)));
  const sizes = Array.from({ length: most }, (_, index) => {
    const across = index + 1;
    const wide = Math.min((width + GAP) / across - GAP, LARGEST);
    const tall = Math.min((height + GAP) / Math.ceil(count / across) - GAP, wide * 1.25);
    return { across, wide, tall, worth: Math.min(wide, tall * 1.2) };
  });
  const fitting = sizes.filter(({ tall }) => tall >= SMALLEST).sort((one, other) => other.worth - one.worth);
  return fitting[0] ?? { ...sizes[Math.max(most - 2, 0)], tall: SMALLEST + 0.5 };
}

export function Tray({ cards }) {
  const table = useTable();
  const [ref, room] = useRoom();
  const { across, wide, tall } = arrange(cards.length, room);
  // A face that was tapped stays out of use until the list has caught up with that tap.
  const [tapped, setTapped] = useState(null);
  const sent = [tapped?.cards === cards && tapped.id, ...table.pending.map((tap) => tap.command.card)];

  async function tap(card) {
    setTapped({ cards, id: card.id });
    if (!(await turnUp(table, picked(card))).ok) setTapped(null);
  }

  return html`
    <div class="tray" ref=${ref} role="group" aria-label="Which card came up?"
      style=${{ "--across": `${across}`, "--tile": `${wide}rem`, "--tall": `${tall}rem` }}>
      ${cards.map((card) => html`<${UnseenFace} key=${card.id} card=${card} disabled=${sent.includes(card.id)} onClick=${() => tap(card)} />`)}
    </div>`;
}
