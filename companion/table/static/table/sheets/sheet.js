// The frame of a sheet, and the parts that several sheets are made of.

import { Icon, html } from "../../js/preact.js";
import { useTable } from "../context.js";
import { Face, FittedName, Shield } from "../faces.js";
import { classes } from "../wording.js";

/** A sheet keeps one height, so that what loads later moves no button. A `short` one has nothing that loads. */
export function Sheet({ title, tone, short, above, actions, children }) {
  const { stack, close } = useTable();
  const deep = stack.length > 1;
  return html`
    <div class=${classes("sheet", tone, short && "short")}>
      <div class="sheet-head">
        <h2 tabindex="-1">${title}</h2>
        <button type="button" class="button quiet square" aria-label=${deep ? "Back" : "Close"} onClick=${close}><${Icon} name=${deep ? "left" : "close"} /></button>
      </div>
      ${above && html`<div class="sheet-above">${above}</div>`}
      <div class="sheet-body" tabindex="0">${children}</div>
      ${actions && html`<div class="sheet-actions">${actions}</div>`}
    </div>`;
}

export const Part = ({ title, children }) => html`<section class="part" aria-label=${title}><h3 class="eyebrow">${title}</h3>${children}</section>`;

export const Action = ({ icon, look = "", children, ...button }) =>
  html`<button type="button" class="button ${look}" ...${button}>${icon && html`<${Icon} name=${icon} />`}${children}</button>`;

/** Pieces as rows, each of which opens its own sheet. */
export function PieceRows({ pieces, words = (piece) => piece.type }) {
  const { link, open } = useTable();
  return pieces.length > 0 && html`
    <div class="piece-rows">
      ${pieces.map((piece) => html`
        <button type="button" key=${piece.id} class="piece-row" onClick=${() => open("piece", { id: piece.id })}>
          <${Face} piece=${piece} face=${link.face} shape="thumb" />
          <span class="grow"><strong>${piece.name}</strong><small>${words(piece)}</small></span>
          <${Shield} piece=${piece} /><${Icon} name="right" />
        </button>`)}
    </div>`;
}

/** Pieces to choose from, by their faces. With `chosen`, each is a toggle. */
export function Portraits({ label, pieces, onPick, chosen, note = () => "" }) {
  const { link } = useTable();
  return html`
    <div class="portraits" role="group" aria-label=${label}>
      ${pieces.map((piece) => html`
        <button type="button" key=${piece.id} aria-pressed=${chosen?.(piece)} onClick=${() => onPick(piece)}>
          <${Face} piece=${piece} face=${link.face} shape="portrait" /><${Shield} piece=${piece} />
          <${FittedName} name=${piece.name} />${note(piece) && html`<small>${note(piece)}</small>`}
        </button>`)}
    </div>`;
}

/** One of a few choices. `options` pairs each value with its words. */
export function Segmented({ label, options, value, onPick }) {
  return html`
    <div class="segmented" role="group" aria-label=${label}>
      ${options.map(([option, words]) => html`<button type="button" aria-pressed=${option === value} onClick=${() => onPick(option)}>${words}</button>`)}
    </div>`;
}

export function Stepper({ label, value, onStep, least = -Infinity, children }) {
  return html`
    <div class="spread">
      <span class="grow">${children ?? label}</span>
      <div class="stepper">
        <button type="button" aria-label="${label}: one less" disabled=${value <= least} onClick=${() => onStep(-1)}><${Icon} name="minus" /></button>
        <output aria-label=${label}>${value}</output>
        <button type="button" aria-label="${label}: one more" onClick=${() => onStep(1)}><${Icon} name="plus" /></button>
      </div>
    </div>`;
}

export const toggled = (list, item) => (list.includes(item) ? list.filter((each) => each !== item) : [...list, item]);
