// @ts-check
// What the table should know just now, above the dock: refusals, requests for a seat, the end, a Parlay, the guide.

import { ComputerNote, HintNote } from "../computers/computers.js";
import { Icon, html, useEffect, useState } from "../js/preact.js";
import { useTable } from "./context.js";
import { Guide } from "./guide.js";
import { SeatAsks } from "./seat_asks.js";
import { listed } from "./wording.js";

export function Notes() {
  const { screen, view, pages, connection, stack, link, plays, sits, open } = useTable();
  const unseen = view.you.host && !view.you.seats.length && screen.options.hidden_cards && !screen.over;
  const [before] = useState(view.notices[view.notices.length - 1]?.at ?? "");
  const notice = view.notices.filter(({ at }) => at > before).pop();
  const line = view.history[view.history.length - 1];
  const [caller, ...guests] = screen.parlay;
  // Once anything has followed it, the other party's tile under the board is near enough.
  const settling = guests.length > 0 && view.history.some((line) => line.demands && line.revision === view.undo?.entry);
  const provoked = screen.players.filter((party) => party.name !== screen.active && party.foes.length && sits(party.name) && plays(screen.active) && !screen.pending);
  return html`
    <div class="notes">
      ${!stack.length && html`<${Guide} />`}
      ${connection === "gone" && html`<${Note} level="error" words="This device is no longer at this table."><a class="button small" href=${pages.join}>Join again</a><//>`}
      ${!view.you.host && !view.you.seats.length && !screen.over && html`<${Passing} words="You are only watching."><a class="button small" href=${pages.seats}>Pick a seat</a><//>`}
      ${unseen && html`<${Passing} words="Hands are hidden. Pick your seat to see yours."><a class="button small sunny" href=${pages.seats}>Pick a seat</a><//>`}
      ${notice && html`<${Passing} key=${notice.at} seconds=${8} words=${notice.text} />`}
      ${line?.chores?.length > 0 && html`<${Passing} key="chores ${line.revision}" level="warning" words=${line.chores.join(" ")} />`}
      <${ComputerNote} />
      <${HintNote} />
      <${SeatAsks} asks=${view.asks} link=${link} />
      ${settling && html`
        <${Passing} key="parlay ${screen.turn}" words="Parlay: ${listed(screen.parlay)} each get one demand.">
          ${guests.filter((other) => plays(caller) || plays(other)).map((other) => html`
            <button type="button" class="button small" onClick=${() => open("meeting", { player: caller, other })}>Settle${guests.length > 1 && ` with ${view.you.seats.includes(other) && !plays(caller) ? caller : other}`}</button>`)}
        <//>`}
      ${provoked.map(({ name }) => html`
        <${Passing} key="${name} ${screen.turn}" level="warning" words="${name} may strike back this turn.">
          <button type="button" class="button small" onClick=${() => open("meeting", { player: name, other: screen.active })}>Strike back</button>
        <//>`)}
      ${screen.ending && plays(screen.active) && html`
        <${Passing} key=${screen.ending} seconds=${screen.next.step === "finish" ? 0 : 10} level="success" words=${screen.ending}>
          ${screen.next.step !== "finish" && html`<button type="button" class="button small sunny" onClick=${() => open("end-game")}>Finish</button>`}
        <//>`}
      ${!stack.length && html`<${Refusals} />`}
    </div>`;
}

function Note({ level = "", words, onDismiss, children, ...rest }) {
  return html`
    <div class="notice note ${level}" ...${rest}>
      <p>${words}</p>
      <div class="cluster">
        ${children}
        ${onDismiss && html`<button type="button" class="button quiet square" aria-label="Dismiss" onClick=${onDismiss}><${Icon} name="close" /></button>`}
      </div>
    </div>`;
}

/** A note that can be dismissed. With `seconds`, it also goes by itself. */
function Passing({ seconds = 0, ...props }) {
  const [dismissed, setDismissed] = useState(false);
  useEffect(() => void (seconds && setTimeout(setDismissed, seconds * 1000, true)), []);
  return !dismissed && html`<${Note} role="status" ...${props} onDismiss=${() => setDismissed(true)} />`;
}

export function RuleLink({ rule }) {
  const { open } = useTable();
  return rule && html`<button type="button" class="button quiet small" onClick=${() => open("rule", { rule })}><${Icon} name="book" />Rule ${rule}</button>`;
}

export function Refusals() {
  const { refusals, link } = useTable();
  return refusals.map((tap) => html`
    <${Note} key=${tap.id} level="error refusal" role="alert" data-refusal=${tap.refused ?? ""} words=${html`${tap.label && html`<b>${tap.label}: </b>`}${tap.message}`} onDismiss=${() => link.dismiss(tap.id)}>
      <${RuleLink} rule=${tap.refused} />
      ${tap.forcible && html`<button type="button" class="button small" onClick=${() => link.force(tap.id)}>Do it anyway</button>`}
    <//>`);
}
