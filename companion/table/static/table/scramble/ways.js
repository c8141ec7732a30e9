// "Find a way out": the cheapest ways to win, or at least to live. Picking one fills in the Scramble.

import { html } from "../../js/preact.js";
import { useTable } from "../context.js";
import { Face } from "../faces.js";

const TONES = { win: "success", survive: "warning" };

export function WaysOut({ answer, error, waiting, onPick }) {
  const { screen, link } = useTable();
  if (error || answer?.refused) return html`<p class="notice error" role="alert">${error ?? answer.message}</p>`;
  if (waiting || !answer) return html`<p role="status"><span class="spinner"></span> Trying every combination…</p>`;
  return html`
    <p class="notice ${TONES[answer.verdict] ?? "error"}" role="status"><strong>${answer.text}</strong>${answer.ways.length > 0 && " Tap one to set it up."}</p>
    <div class="piece-rows ways" role="group" aria-label="Ways out">
      ${answer.ways.map((way) => html`
        <button type="button" class="piece-row" onClick=${() => onPick(way)}>
          <span class="grow stack tight">
            <span class="cluster">
              <span class="chip ${!way.safe ? "tone-bad" : way.outcome === "survived" ? "tone-warn" : "tone-good"}">${!way.safe ? "Somebody dies" : way.outcome === "survived" ? "Survive" : "Win"}</span>
              <strong>${way.cost}</strong>
              ${screen.some(way.pieces).map((piece) => html`<${Face} piece=${piece} face=${link.face} shape="thumb" />`)}
            </span>
            <span>${way.text}</span>
          </span>
        </button>`)}
    </div>`;
}
