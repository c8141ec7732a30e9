// One dialog holds every sheet. Those under the top one stay alive, so a half-made choice survives a look at a card.

import { html, useLayoutEffect, useRef } from "../../js/preact.js";
import { useTable } from "../context.js";
import { EndGameSheet, EndTurnSheet } from "../ending.js";
import { HistorySheet } from "../history.js";
import { Refusals } from "../notes.js";
import { ScrambleSheet } from "../scramble/scramble.js";
import { AdjustSheet, ScoreSheet } from "./adjusting.js";
import { DemandsSheet, MeetingSheet, ParlaySheet } from "./meeting.js";
import { MenuSheet, RuleSheet } from "./menu.js";
import { DrawSheet, FoundSheet, GainSheet, LaySheet, LookUpSheet, SwapSheet, TurnUpSheet } from "./naming.js";
import { DiscardsSheet, PieceSheet } from "./piece.js";
import { BoardSheet, PileSheet, PlaceSheet } from "./pile.js";
import { CardSheet } from "./reading.js";

const SHEETS = {
  adjust: AdjustSheet,
  board: BoardSheet,
  card: CardSheet,
  demands: DemandsSheet,
  discards: DiscardsSheet,
  draw: DrawSheet,
  "end-game": EndGameSheet,
  "end-turn": EndTurnSheet,
  found: FoundSheet,
  gain: GainSheet,
  history: HistorySheet,
  lay: LaySheet,
  "look-up": LookUpSheet,
  meeting: MeetingSheet,
  menu: MenuSheet,
  parlay: ParlaySheet,
  piece: PieceSheet,
  pile: PileSheet,
  place: PlaceSheet,
  rule: RuleSheet,
  score: ScoreSheet,
  scramble: ScrambleSheet,
  swap: SwapSheet,
  "turn-up": TurnUpSheet,
};

export function Sheets() {
  const { stack, close, closeAll } = useTable();
  const dialog = useRef();
  const top = stack.at(-1);

  useLayoutEffect(() => {
    if (!top) return dialog.current.close();
    if (!dialog.current.open) dialog.current.showModal();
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
    <dialog ref=${dialog} class="sheets" onCancel=${back} onClose=${() => !dialog.current.open && closeAll()}>
      <div class="layers">
        ${stack.map((sheet) => html`<div key=${sheet.key} class="layer" hidden=${sheet !== top} data-sheet=${sheet.kind}><${SHEETS[sheet.kind]} ...${sheet.props} /></div>`)}
        ${top && html`<div class="notes"><${Refusals} /></div>`}
      </div>
    </dialog>`;
}
