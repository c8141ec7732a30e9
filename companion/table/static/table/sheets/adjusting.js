// @ts-check
// Adjusting a stat, a count or a score by hand. Done sends all that was stepped or typed, as one undoable step.

import { html, useState } from "../../js/preact.js";
import { useTable } from "../context.js";
import { STATS, Stat } from "../faces.js";
import { together } from "../screen.js";
import { capital, signed } from "../wording.js";
import { Part, Segmented, Sheet, Stepper } from "./sheet.js";

/** The label and the span that each step carries, and the fields that set them. */
function useTerms(usually) {
  const [lasts, setLasts] = useState(usually);
  const [label, setLabel] = useState("");
  const fields = html`
    <${Segmented} label="How long" options=${[["turn", "This turn"], ["game", "For good"]]} value=${lasts} onPick=${setLasts} />
    <label class="field">Label<input maxlength="80" placeholder="by hand" value=${label} onInput=${({ target }) => setLabel(target.value)} /></label>`;
  return { terms: { lasts, label }, fields };
}

/** A sheet whose Done button, or Enter in a field, sends these commands. */
export function Draft({ commands, label, children, ...sheet }) {
  const { finish, close } = useTable();

  function submit(event) {
    event.preventDefault();
    if (commands.length) finish(together(commands), label);
    else close();
  }

  return html`<form class="sheet-form" onSubmit=${submit}><${Sheet} ...${sheet} actions=${html`<button class="button primary large">Done</button>`}>${children}<//></form>`;
}

export function AdjustSheet({ id }) {
  const { screen } = useTable();
  const { terms, fields } = useTerms("turn");
  const [steps, setSteps] = useState({});
  const [hit, setHit] = useState({ do: "damage", amount: "" });
  const piece = screen.piece(id);
  if (!piece) return html`<${Sheet} title="That card has gone" />`;

  const stepped = (name, from) => (from ?? 0) + (steps[name] ?? 0);
  const step = (name) => (amount) => setSteps({ ...steps, [name]: stepped(name, amount) });
  const counts = ["uses", "turns"];
  const commands = [
    ...STATS.filter((stat) => steps[stat]).map((stat) => ({ do: "adjust", piece: id, stat, amount: steps[stat], ...terms })),
    ...(hit.amount ? [{ do: hit.do, piece: id, amount: Number(hit.amount) }] : []),
    ...counts.filter((count) => steps[count]).map((count) => ({ do: "recount", piece: id, [count]: stepped(count, piece[count]) })),
  ];
  return html`
    <${Draft} title="Adjust ${piece.name}" tone="type-${piece.family}" commands=${commands} label="Adjust ${piece.name}">
      ${(piece.zone === "party" || piece.zone === "board") && html`
        ${STATS.map((stat) => html`
          <${Stepper} label=${capital(stat)} value=${stat in piece.stats || steps[stat] ? stepped(stat, piece.stats[stat]) : "–"} onStep=${step(stat)}>
            <span class="sum"><${Stat} stat=${stat} value="" /> ${piece.sums[stat] ?? capital(stat)} ${Boolean(steps[stat]) && html`<b class="warn">${signed(steps[stat])}</b>`}</span>
          <//>`)}
        ${fields}`}
      ${piece.left !== undefined && html`
        <${Part} title="Damage or heal by more than 9">
          <div class="cluster">
            <${Segmented} label="Damage or heal" options=${[["damage", "Damage"], ["heal", "Heal"]]} value=${hit.do} onPick=${(verb) => setHit({ ...hit, do: verb })} />
            <input class="grow" type="number" inputmode="numeric" min="1" max="9999" aria-label="Amount" value=${hit.amount} onInput=${({ target }) => setHit({ ...hit, amount: target.value })} />
          </div>
        <//>`}
      ${piece.zone !== "party" && html`
        <${Part} title="Counts">
          ${counts.map((count) => html`<${Stepper} label="${capital(count)} left" value=${stepped(count, piece[count])} least=${0} onStep=${step(count)} />`)}
          <p class="small muted">A card whose count runs out is discarded.</p>
        <//>`}
    <//>`;
}

export function ScoreSheet({ player }) {
  const { screen, view, plays } = useTable();
  const { terms, fields } = useTerms("game");
  const [amount, setAmount] = useState(0);
  const party = screen.party(player);
  if (!party) return html`<${Sheet} title="That player has gone" short />`;
  const commands = amount ? [{ do: "score", player, amount, ...terms }] : [];
  return html`
    <${Draft} title="${player}'s score" tone="seat-${party.seat}" short commands=${commands} label="${signed(amount)} for ${player}">
      <p class="score-sum" role="status">${party.sum}</p>
      ${view.hidden[player] > 0 && html`<p class="muted">Hidden cards are counted when the game ends.</p>`}
      ${plays(player) && html`
        <${Part} title="Adjust by hand">
          <${Stepper} label="Score" value=${party.score + amount} onStep=${(step) => setAmount(amount + step)} />
          ${fields}
        <//>`}
    <//>`;
}
