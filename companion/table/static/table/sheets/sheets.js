// @ts-check
// One dialog holds every sheet. Those under the top one stay alive, so a half-made choice survives a look at a card.

import { ON_SCREEN } from "../../computers/on_screen.js";
import { html, useLayoutEffect, useRef } from "../../js/preact.js";
import { NoCameraSheet, UnsureSheet } from "../camera.js";
import { useTable } from "../context.js";
import { CounterSheet } from "../counters.js";
import { EndGameSheet, EndTurnSheet, WarningSheet } from "../ending.js";
import { HistorySheet } from "../history.js";
import { Refusals } from "../notes.js";
import { ScrambleSheet } from "../scramble/scramble.js";
import { AdjustSheet, ScoreSheet } from "./adjusting.js";
import { ChoiceSheet } from "./choice.js";
import { MeetingSheet, ParlaySheet } from "./meeting.js";
import { MenuSheet, RuleSheet } from "./menu.js";
import { DrawSheet, GainSheet, LaySheet, LookUpSheet, SwapSheet, TurnUpSheet } from "./naming.js";
import { DiscardsSheet, PieceSheet } from "./piece.js";
import { BoardSheet, PileSheet, PlaceSheet } from "./pile.js";
import { PlayersSheet } from "./players.js";
import { CardSheet } from "./reading.js";

const SHEETS = {
  adjust: AdjustSheet,
  board: BoardSheet,
  card: CardSheet,
  choice: ChoiceSheet,
  counter: CounterSheet,
  discards: DiscardsSheet,
  draw: DrawSheet,
  "end-game": EndGameSheet,
  "end-turn": EndTurnSheet,
  gain: GainSheet,
  history: HistorySheet,
  lay: LaySheet,
  "look-up": LookUpSheet,
  meeting: MeetingSheet,
  menu: MenuSheet,
  "no-camera": NoCameraSheet,
  parlay: ParlaySheet,
  piece: PieceSheet,
  pile: PileSheet,
  place: PlaceSheet,
  players: PlayersSheet,
  rule: RuleSheet,
  score: ScoreSheet,
  scramble: ScrambleSheet,
  swap: SwapSheet,
  "turn-up": TurnUpSheet,
  unsure: UnsureSheet,
  warning: WarningSheet,
};

export function Sheets() {
  const { view, stack, close, closeAll } = useTable();
  const dialog = useRef(null);
  const top = stack[stack.length - 1];

  useLayoutEffect(() => {
    // Before iOS 15.4 a dialog is a plain element, which sheets.css shows by its attribute.
    if (!dialog.current.showModal) dialog.current.toggleAttribute("open", Boolean(top));
    else if (!top) dialog.current.close();
    else if (!dialog.current.open) dialog.current.showModal();
    if (!top) return;
    const sheet = dialog.current.querySelector(".layer:not([hidden])");
    const title = sheet.querySelector("h2");
    dialog.current.setAttribute("aria-label", title.textContent);
    (sheet.querySelector("[data-focus]") ?? title).focus();
  }, [top?.key]);

  function back(event) {
    if (event.target !== dialog.current) return; // A file chooser's "cancel" bubbles up too.
    event.preventDefault();
    close();
  }

  return html`
    <dialog ref=${dialog} class="sheets for-${top?.kind}" role="dialog" onCancel=${back} onClose=${(event) => event.target === dialog.current && !dialog.current.open && top && closeAll()}>
      <div class="layers">
        ${top && html`<div class="notes"><${Refusals} /></div>`}
        ${stack.map((sheet) => html`<div key=${sheet.key} class="layer" hidden=${sheet !== top} data-sheet=${sheet.kind}><${(view.on_screen && ON_SCREEN[sheet.kind]) || SHEETS[sheet.kind]} ...${sheet.props} /></div>`)}
      </div>
      <div class="tap-cover"></div>
    </dialog>`;
}
