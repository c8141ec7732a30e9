// @ts-check
// The computers at the table screen: what they have just done, what they wait for, and the Hint button.

import { address, reason, request } from "../games/requests.js";
import { Icon, html, useEffect, useLayoutEffect, useRef, useState } from "../js/preact.js";
import { useTable } from "../table/context.js";

const PATIENCE = 15_000;
const WAITS = {
  hand: ({ seat }) => `${seat} is waiting for its opening hand.`,
  strike: ({ seat, person }) => `${seat} is waiting for ${person} to strike back.`,
  demand: ({ seat, person }) => `${seat} is waiting for ${person} to take the card that the Parlay allows.`,
};

/** @type {(view: any, name: string) => boolean} */
export const isComputer = (view, name) => Boolean(view.computers?.levels[name]);

const isSeated = ({ you }) => you.host || you.seats.length > 0;

/** Somebody has to keep a computer's real cards and the app in step.
 * @type {(view: any, name: string) => boolean} */
export const mayCorrect = (view, name) => isComputer(view, name) && isSeated(view) && !view.screen.over;

/** Whether this device is asked which real card has come up for a computer. */
export const namesForComputer = (view) => view.computers?.wait?.needs === "card" && isSeated(view);

const goOn = ({ link, view }, hurry) => request(address(link.game, "go-on/"), { hurry, revision: view.revision });

/** The main button while it is a computer's move. */
export function computerAction(table) {
  const { view, open } = table;
  const wait = view.computers?.wait;
  if (!wait || !isSeated(view)) return null;
  const { seat, needs, person } = wait;
  if (!needs) return { label: `Skip ${seat}'s moves`, icon: "right", quiet: true, run: () => goOn(table, true) };
  if (needs === "card") return { label: "Name the card", icon: "cards", run: () => open("choice") };
  if (needs === "hand") return { label: `Add ${seat}'s cards`, icon: "plus", run: () => open("gain", { player: seat }) };
  if (!table.plays(person)) return null;
  const other = needs === "strike" ? seat : table.screen.parlay.find((name) => isComputer(view, name));
  return { label: needs === "strike" ? "Strike back" : "Make your demand", icon: needs === "strike" ? "combat" : "chat", run: () => open("meeting", { player: person, other }) };
}

/** The computers' steps since a person last acted. At a real table they say what to do with its token and cards. */
export function ComputerSteps() {
  const steps = useTable().view.computers?.steps ?? [];
  const list = useRef(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [steps.length]);
  return steps.length > 0 && html`<ol class="computer-steps" ref=${list} tabindex="0" aria-label="The computer's steps">${steps.map((step) => html`<li>${step}</li>`)}</ol>`;
}

export function ComputerNote() {
  const table = useTable();
  const { view, screen, stack, plays } = table;
  const [dismissed, setDismissed] = useState(-1);
  const wait = view.computers?.wait;
  const overdue = useOverdue(table, Boolean(wait) && !wait.needs);
  if (!view.computers || stack.length || screen.over || (!wait && (table.hint.shown || dismissed === view.revision || !view.computers.steps.length))) return null;
  const words = overdue ? `${wait.seat} is slow to move. The site's worker may be busy or stopped.` : WAITS[wait?.needs]?.(wait);
  const mayUrge = wait?.needs === "hand" ? isSeated(view) && screen.party(wait.seat).characters.length > 0 : wait?.person && plays(wait.person);
  return html`
    <div class="notice note computer-note seat-${screen.party(wait?.seat ?? screen.active).seat}" data-computer=${wait ? (wait.needs ?? "playing") : "done"}>
      <div class="grow">
        <${ComputerSteps} />
        ${words ? html`<p><b>${words}</b></p>` : wait && !view.computers.steps.length && html`<p>${wait.seat} is thinking…</p>`}
      </div>
      ${mayUrge && html`<button type="button" class="button small" onClick=${() => goOn(table, false)}>Go on</button>`}
      ${!wait && html`<button type="button" class="button quiet square" aria-label="Dismiss" onClick=${() => setDismissed(view.revision)}><${Icon} name="close" /></button>`}
    </div>`;
}

/** A step that is long overdue is asked for again, since a restored backup holds no jobs. */
function useOverdue(table, due) {
  const [late, setLate] = useState(-1);
  const { revision } = table.view;
  useEffect(() => {
    if (!due) return;
    const timer = setTimeout(() => {
      setLate(revision);
      if (isSeated(table.view)) goOn(table, false);
    }, PATIENCE);
    return () => clearTimeout(timer);
  }, [due, revision]);
  return due && late === revision;
}

/** A hint stands until the game moves on. */
export function useHint({ revision }, link) {
  const [hint, setHint] = useState(null);
  async function ask() {
    setHint({ revision, text: "Thinking…" });
    const answer = await request(address(link.game, "hint/"), undefined, undefined, PATIENCE);
    setHint((asked) => (asked?.revision !== revision ? asked : answer.status === 200 ? answer.body : { revision, text: reason(answer) }));
  }
  return { shown: hint?.revision === revision ? hint : null, ask, dismiss: () => setHint(null) };
}

export function HintButton() {
  const { screen, hint, plays } = useTable();
  if (!screen.board || screen.over) return null;
  const mine = plays(screen.pending?.player ?? screen.active) || screen.players.some((party) => party.foes.length && plays(party.name));
  return html`<button type="button" class="button quiet small" aria-disabled=${!mine} onClick=${mine ? hint.ask : undefined}>Hint</button>`;
}

export function HintNote() {
  const { hint, send } = useTable();
  const { shown } = hint;
  function follow() {
    hint.dismiss();
    send(shown.command, shown.text);
  }
  return shown && html`
    <div class="notice note" role="status" data-hint>
      <p><b>${shown.text}</b> ${shown.reason}</p>
      <div class="cluster">
        ${shown.command && html`<button type="button" class="button small sunny" onClick=${follow}>Do it</button>`}
        <button type="button" class="button quiet square" aria-label="Dismiss" onClick=${hint.dismiss}><${Icon} name="close" /></button>
      </div>
    </div>`;
}
