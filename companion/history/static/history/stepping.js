// Stepping through a stored game. The page carries each turn's lines; its table is fetched when it is looked at.

import { questions, reason, request } from "../games/requests.js";
import { Icon, html, render, useEffect, useState } from "../js/preact.js";
import { Board } from "../table/board.js";
import { Party } from "../table/watch-party.js";

const record = JSON.parse(document.getElementById("record").textContent);
const last = record.turns.length - 1;
const { face } = questions(record.id);
const chart = document.querySelector(".chart");
const tables = new Map();
const SETTLE = 80; // Dragging the slider passes many turns that nobody wants to see.

const heading = ({ turn, player }) => (turn ? `Turn ${turn}: ${player}` : "The start");

function useTable(turn) {
  const [shown, show] = useState({});
  useEffect(() => {
    if (tables.has(turn)) return show({ turn, screen: tables.get(turn) });
    let wanted = true;
    const timer = setTimeout(async () => {
      const answer = await request(`/api/v1/history/games/${record.id}/turns/${turn}/?show=screen`);
      if (answer.status === 200) tables.set(turn, answer.body.screen);
      if (wanted) show(answer.status === 200 ? { turn, screen: answer.body.screen } : { turn, fault: reason(answer) });
    }, SETTLE);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [turn]);
  return shown;
}

function firstStep() {
  const index = record.turns.findIndex(({ turn }) => location.hash === `#turn-${turn}`);
  return index < 0 ? 0 : index;
}

function useChart(step, go) {
  useEffect(() => {
    if (!chart) return;
    chart.classList.add("stepped");
    chart.onclick = ({ clientX }) => {
      const box = chart.firstElementChild.getBoundingClientRect();
      go(Math.round(((clientX - box.left) / box.width) * last));
    };
    for (const end of ["x1", "x2"]) chart.querySelector(".cursor").setAttribute(end, `${(100 * step) / last}%`);
  }, [step]);
}

function Stepping() {
  const [step, setStep] = useState(firstStep);
  const go = (wanted) => setStep(Math.min(Math.max(wanted, 0), last));
  const turn = record.turns[step];
  const { screen, fault, turn: drawn } = useTable(turn.turn);
  useChart(step, go);
  useEffect(() => {
    if (drawn || location.hash) history.replaceState(null, "", `#turn-${drawn ?? turn.turn}`);
  }, [drawn]);

  return html`
    <div class="panel steps">
      <button class="button square" aria-label="Previous turn" aria-disabled=${step === 0} onClick=${() => go(step - 1)}><${Icon} name="left" /></button>
      <h2 class="truncate">${heading(turn)}</h2>
      <input type="range" min="0" max=${last} value=${step} aria-label="Turn" aria-valuetext=${heading(turn)} onInput=${({ target }) => go(Number(target.value))} />
      <button class="button square sunny" aria-label="Next turn" aria-disabled=${step === last} onClick=${() => go(step + 1)}><${Icon} name="right" /></button>
    </div>
    <div class="grid">
      <div class="panel" aria-live="polite">
        <h3>What happened</h3>
        ${turn.lines.length
          ? html`<ol class="step-lines">${turn.lines.map((line) => html`<li>${line}</li>`)}</ol>`
          : html`<p class="muted">Nothing yet.${last ? " Step forward to follow the game." : ""}</p>`}
      </div>
      ${screen?.board && html`<div class="panel step-board" tabindex="0" role="group" aria-label="The board afterwards"><${Board} screen=${{ ...screen, active: turn.player }} face=${face} lit=${() => false} /></div>`}
    </div>
    ${fault && html`<p class="notice error" role="alert">${fault}</p>`}
    <div class="step-parties" aria-busy=${drawn !== turn.turn}>
      ${screen?.players.map((party) => html`<${Party} key=${party.name} screen=${screen} party=${party} face=${face} active=${!screen.over && party.name === turn.player} />`)}
    </div>
  `;
}

render(html`<${Stepping} />`, document.getElementById("stepping"));
