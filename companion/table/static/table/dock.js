// @ts-check
// The bar under the thumb: undo with what it takes back, the main action, and End turn. Its buttons never move.

import { HintButton } from "../computers/computers.js";
import { Icon, html } from "../js/preact.js";
import { useTable } from "./context.js";
import { needsCredit } from "./following.js";
import { Moments } from "./moments.js";
import { Notes } from "./notes.js";
import { stepsOf } from "./screen.js";
import { endTurn, mainAction } from "./steps.js";
import { classes } from "./wording.js";

export function Dock() {
  const table = useTable();
  const { screen, view, link, pending, canUndo, canRedo, plays } = table;
  const main = mainAction(table);
  const seated = view.you.host || (view.you.seats.length > 0 && !screen.over);
  const ending = pending.flatMap((tap) => stepsOf(tap.command)).some((step) => step.do === "end_turn");
  const stuck = screen.next.step === "end_turn" || table.scoreOnly;
  return html`
    <div class="dock">
      <${Moments} history=${view.history} face=${link.face} />
      <${Notes} />
      <div class="dock-bar">
        <div class="last-step">
          <${Key} class="quiet small" aria-describedby="last-step" run=${seated && canUndo && link.undo}><${Icon} name="undo" />Undo<//>
          <${LastStep} />
          <${HintButton} />
          <${Key} class="quiet square" aria-label="Redo" title=${view.redo?.text} run=${seated && canRedo && link.redo}><${Icon} name="redo" /><//>
        </div>
        <div class="main-actions">
          <${Key} class=${classes("large main", !main.quiet && "primary")} run=${main.run}><${Icon} name=${main.icon} /><span class="truncate">${main.label}</span><//>
          ${!screen.over && html`
            <${Key} class=${classes("large end-turn", plays(screen.active) && (screen.doomed.length ? "danger" : stuck && "sunny"))}
              run=${plays(screen.active) && !ending && (() => endTurn(table))}>
              ${screen.doomed.length > 0 && html`<${Icon} name="skull" />`}End turn
            <//>`}
        </div>
      </div>
    </div>`;
}

/** A button that keeps the focus while it has nothing to do, which a disabled one would drop. */
function Key({ run, class: look, children, ...rest }) {
  return html`<button type="button" class="button ${look}" aria-disabled=${!run} onClick=${run || undefined} ...${rest}>${children}</button>`;
}

function LastStep() {
  const { view, pending, connection } = useTable();
  if (pending.length) {
    const more = pending.length > 1 ? ` and ${pending.length - 1} more` : "";
    return html`<p id="last-step" class="saving"><span class="spinner"></span><span>${connection === "live" ? "Saving" : "Kept on this device"}: ${pending[pending.length - 1].label}${more}</span></p>`;
  }
  if (!view.undo) return html`<p id="last-step"><span>Nothing to take back yet.</span></p>`;
  // A fight's line is long and ends on its result, so here the result stands for it.
  const moments = view.history.find((line) => line.revision === view.undo.entry)?.moments ?? [];
  const result = moments.every(({ kind }) => kind !== "find") && moments.map(({ words }) => words).join(" ");
  const credited = !view.you.seats.includes(view.undo.by) && needsCredit(view, result || view.undo.text, view.undo.by);
  return html`
    <p id="last-step"><${Icon} name="check" />
      <span class=${result ? "result" : ""}><span class="sr-only">Saved. </span>${credited && html`<b>${view.undo.by}: </b>`}${result || view.undo.text}</span>
    </p>`;
}
