// The board, scaled to the room it has. One that would be too small to read gets a close-up of the active party.

import { html } from "../js/preact.js";
import { Board } from "./board.js";
import { useRoom } from "./room.js";

// In rem. CELL is a pile and its gap before scaling, as watch.css draws them.
const CELL = 4.5;
const LARGEST = 8;
const SMALLEST = 1.9;
const CLOSE = 3.2;

function extent(piles) {
  return [0, 1].map((axis) => {
    const places = piles.map((pile) => pile.at[axis]);
    return { from: Math.min(...places), span: Math.max(...places) - Math.min(...places) + 1 };
  });
}

function cellFor(piles, width, height) {
  const [across, down] = extent(piles);
  return Math.min(width / (across.span + 0.4), height / (down.span + 0.4), LARGEST);
}

function Scaled({ screen, face, piles, width, height, ...rest }) {
  const [across] = extent(piles);
  const style = { "--zoom": cellFor(piles, width, height) / CELL, width: `${across.span * CELL + 0.5}rem` };
  return html`
    <div class="watch-frame" style=${{ width: `${width}rem`, height: `${height}rem` }} ...${rest}>
      <div style=${style}><${Board} screen=${{ ...screen, board: { piles } }} face=${face} /></div>
    </div>`;
}

function around(piles, centre, width, height) {
  const windows = extent(piles).map(({ from, span }, axis) => {
    const size = Math.max(Math.floor([width, height][axis] / CLOSE), 1);
    const start = Math.max(Math.min(centre[axis] - Math.floor(size / 2), from + span - size), from);
    return (at) => at >= start && at < start + size;
  });
  return piles.filter((pile) => windows.every((holds, axis) => holds(pile.at[axis])));
}

export function WholeBoard({ screen, face }) {
  const [ref, { width, height }] = useRoom();
  const { piles } = screen.board;
  const centre = piles.find((pile) => pile.tokens?.includes(screen.active));
  if (!centre || screen.over || cellFor(piles, width, height) >= SMALLEST) {
    return html`<div class="watch-board" ref=${ref}><${Scaled} ...${{ screen, face, piles, width, height }} /></div>`;
  }
  const stacked = cellFor(piles, width, height * 0.5) > cellFor(piles, width * 0.55, height);
  const whole = stacked ? { width, height: height * 0.5 } : { width: width * 0.55, height };
  const close = stacked ? whole : { width: width * 0.45, height };
  return html`
    <div class="watch-board ${stacked ? "stacked" : ""}" ref=${ref}>
      <${Scaled} ...${{ screen, face, piles, ...whole }} />
      <${Scaled} ...${{ screen, face, ...close }} piles=${around(piles, centre.at, close.width, close.height)} aria-hidden="true" data-close-up />
    </div>`;
}
