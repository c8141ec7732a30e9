// One pile of the board, and choosing where a known place is laid.

import { isComputer } from "../../computers/computers.js";
import { html } from "../../js/preact.js";
import { Board } from "../board.js";
import { useTable } from "../context.js";
import { act } from "../steps.js";
import { gateWords, listed, plural } from "../wording.js";
import { Action, Part, PieceRows, Sheet, Stepper } from "./sheet.js";

export function PileSheet({ at }) {
  const table = useTable();
  const { screen, pending, plays, finish, close, send } = table;
  const pile = screen.board.piles.find((each) => each.key === at);
  if (!pile) return html`<${Sheet} title="That pile has gone" short />`;
  const mine = plays(screen.active);
  const away = screen.players.filter((party) => party.at !== at && (plays(party.name) || (mine && !(table.view.on_screen && isComputer(table.view, party.name)))));
  const count = pending.filter(({ command }) => command.do === "restack" && `${command.at}` === at).pop()?.command.face_down ?? pile.face_down;

  // A pile that is out of reach can be tried too, and the table may overrule the refusal.
  function move() {
    close();
    act(table, pile.move ?? { command: { do: "move", to: pile.at }, label: `Move to ${pile.label}` });
  }

  const actions = mine && screen.party(screen.active).at !== at && html`
    <${Action} look=${pile.move ? "primary large" : "large"} icon=${pile.ride ? "vehicle" : "movement"} onClick=${move}>
      ${pile.ride ? `Ride ${screen.piece(pile.ride).name} here` : pile.move?.command.commands ? "End turn, and move here" : "Move here"}
    <//>`;
  return html`
    <${Sheet} title="Pile ${pile.label}" tone="type-location" short actions=${actions}>
      ${pile.hole && html`<p>A hole. Only planetary or dimensional travel crosses it.</p>`}
      ${pile.haven && html`<p>A Haven: nobody is attacked or charmed here.</p>`}
      ${pile.tokens && html`<p>${listed(pile.tokens)} ${pile.tokens.length > 1 ? "are" : "is"} here.</p>`}
      ${pile.seen && html`<p>Face down, from the top: ${pile.seen.map((name) => name || "unknown").join("; ")}.</p>`}
      <${PieceRows} pieces=${screen.some(pile.cards)} words=${gateWords} />
      ${!table.offered("restack") && pile.face_down > 0 && html`<p>${plural(pile.face_down, "card")} face down.</p>`}
      ${!screen.over && (away.length > 0 || table.offered("restack")) && html`
        <${Part} title="By hand">
          ${table.offered("restack") && html`<${Stepper} label="Cards face down" value=${count} least=${0} onStep=${(step) => send({ do: "restack", at: pile.at, face_down: count + step }, `Recount pile ${pile.label}`)} />`}
          <div class="cluster">
            ${away.map(({ name }) => html`<${Action} key=${name} look="small" icon="flag" onClick=${() => finish({ do: "send", player: name, to: pile.at }, `Send ${name} to ${pile.label}`)}>Send ${name} here<//>`)}
          </div>
        <//>`}
    <//>`;
}

/** For a card whose text moves a token or changes a pile. */
export function BoardSheet() {
  const { screen, link, replace } = useTable();
  return html`
    <${Sheet} title="Which pile?" tone="type-location" short>
      <div class="board-scroll"><${Board} screen=${screen} face=${link.face} lit=${() => false} onPile=${({ key }) => replace("pile", { at: key })} /></div>
    <//>`;
}

/** U5. */
export function PlaceSheet() {
  const { screen, link, open } = useTable();
  return html`
    <${Sheet} title="Where does it lie?" tone="type-location">
      <p class="muted">A Location drawn with the hands joins the board face up. Tap its place.</p>
      <div class="board-scroll"><${Board} screen=${screen} face=${link.face} spare=${screen.board.edge} lit=${(pile) => pile.spare} onPile=${({ at }) => open("lay", { at })} /></div>
    <//>`;
}
