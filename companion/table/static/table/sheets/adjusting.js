// Adjusting a stat, a count or a score by hand, for this turn or for good, under a label.

import { html, useState } from "../../js/preact.js";
import { useTable } from "../context.js";
import { STATS, Stat } from "../faces.js";
import { capital, signed } from "../wording.js";
import { Action, Part, Segmented, Sheet, Stepper } from "./sheet.js";

/** The label and the span that each step carries, and the fields that set them. */
function useTerms(usually) {
  const [lasts, setLasts] = useState(usually);
  const [label, setLabel] = useState("");
  const fields = html`
    <${Segmented} label="How long" options=${[["turn", "This turn"], ["game", "For good"]]} value=${lasts} onPick=${setLasts} />
    <label class="field">Label<input maxlength="80" placeholder="by hand" value=${label} onInput=${({ target }) => setLabel(target.value)} /></label>`;
  return [{ lasts, label }, fields];
}

export function AdjustSheet({ id }) {
  const { screen, pending, send, close } = useTable();
  const [terms, fields] = useTerms("turn");
  const piece = screen.piece(id);
  if (!piece) return html`<${Sheet} title="That card has gone" />`;
  const counted = (count) => pending.findLast(({ command }) => command.piece === id && count in command)?.command[count] ?? piece[count] ?? 0;
  return html`
    <${Sheet} title="Adjust ${piece.name}" tone="type-${piece.family}" actions=${html`<${Action} look="primary large" onClick=${close}>Done<//>`}>
      ${(piece.zone === "party" || piece.zone === "board") && html`
        ${fields}
        ${STATS.map((stat) => html`
          <${Stepper} label=${capital(stat)} value=${piece.stats[stat] ?? "–"} onStep=${(amount) => send({ do: "adjust", piece: id, stat, amount, ...terms }, `${signed(amount)} ${capital(stat)}, ${piece.name}`)}>
            <span class="sum"><${Stat} stat=${stat} value="" /> ${piece.sums[stat] ?? capital(stat)}</span>
          <//>`)}`}
      ${piece.left !== undefined && html`<${AnyAmount} piece=${piece} />`}
      ${piece.zone !== "party" && html`
        <${Part} title="Counts">
          ${["uses", "turns"].map((count) => html`
            <${Stepper} label="${capital(count)} left" value=${counted(count)} least=${0} onStep=${(step) => send({ do: "recount", piece: id, [count]: counted(count) + step }, `Recount ${piece.name}`)} />`)}
          <p class="small muted">A card whose count runs out is discarded.</p>
        <//>`}
    <//>`;
}

function AnyAmount({ piece }) {
  const { finish } = useTable();

  function submit(event) {
    event.preventDefault();
    const [verb, amount] = [event.submitter.value, event.target.elements.amount.valueAsNumber];
    finish({ do: verb, piece: piece.id, amount }, `${capital(verb)} ${amount}, ${piece.name}`);
  }

  return html`
    <${Part} title="Damage or heal by more than 9">
      <form class="cluster" onSubmit=${submit}>
        <input class="grow" name="amount" type="number" inputmode="numeric" min="1" max="9999" required aria-label="Amount" />
        <button class="button" value="damage">Damage</button><button class="button" value="heal">Heal</button>
      </form>
    <//>`;
}

export function ScoreSheet({ player }) {
  const { screen, view, plays, send } = useTable();
  const [terms, fields] = useTerms("game");
  const party = screen.party(player);
  return html`
    <${Sheet} title="${player}'s score" tone="seat-${party.seat}" short>
      <p class="score-sum" role="status">${party.sum}</p>
      ${view.hidden[player] > 0 && html`<p class="muted">Hidden cards are counted when the game ends.</p>`}
      ${plays(player) && html`
        <${Part} title="Adjust by hand">
          ${fields}
          <${Stepper} label="Score" value=${party.score} onStep=${(amount) => send({ do: "score", player, amount, ...terms }, `${signed(amount)} for ${player}`)} />
        <//>`}
    <//>`;
}
