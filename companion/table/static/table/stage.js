// @ts-check
// The middle of the screen. It shows the unseen cards while the party can dig, and the board the rest of the time.

import { Icon, html, useEffect, useLayoutEffect, useState } from "../js/preact.js";
import { Board } from "./board.js";
import { useTable } from "./context.js";
import { Here } from "./here.js";
import { useRoom } from "./room.js";
import { act } from "./steps.js";
import { Tray } from "./tray.js";
import { classes } from "./wording.js";

export function Stage() {
  const { screen, camera, unseen, sits, plays } = useTable();
  const [aside, setAside] = useState(false); // The player has asked for the board while digging, or to look at it.
  const party = screen.party(screen.active);
  const canDig = unseen?.length > 0 && sits(party.name) && screen.next.step === "turn_up" && !screen.next.known && !camera.on;
  useLayoutEffect(() => setAside(false), [screen.turn, party.at, canDig]);
  if (!screen.board) return !screen.over && html`<${Here} />`;

  const digging = canDig && !aside;
  const looking = !canDig && aside;
  const [icon, words] = canDig ? (digging ? ["map", "Board"] : ["cards", "Cards"]) : ["eye", "Look"];
  return html`
    <section class=${classes("stage", digging && "digging")} aria-label="Map">
      <div class="stage-floor">
        <${TableMap} looking=${looking} onTap=${() => looking && setAside(false)} />
        ${digging && html`<${Tray} cards=${unseen} />`}
      </div>
      ${!screen.over && html`
        <div class="under-map">
          <${Here} hint=${looking ? "Tap any pile to see what is on it." : !digging && moveWords(screen, party, plays(party.name))} hintOnly=${looking} digging=${digging} />
          <button type="button" class="button quiet look" aria-pressed=${canDig ? undefined : looking} onClick=${() => setAside(!aside)}><${Icon} name=${icon} />${words}</button>
        </div>`}
    </section>`;
}

/** A tap on a lit pile moves there, and a tap on any other looks at it. */
function TableMap({ looking, onTap }) {
  const table = useTable();
  const { screen, link, pending, plays, open } = table;
  const [frame, room] = useRoom();
  const mine = plays(screen.active);
  const heading = pending.flatMap((tap) => tap.command.commands ?? tap.command).find((step) => step.do === "move")?.to.join(",");
  const lit = (pile) => pile.move && mine && !looking && !heading;
  useEffect(() => centre(frame.current), [mine && screen.turn, room.height]);

  function tap(pile) {
    onTap();
    if (lit(pile)) act(table, pile.tap ?? pile.move);
    else open("pile", { at: pile.key });
  }

  return html`<div class="map board-scroll" ref=${frame}><${Board} screen=${screen} face=${link.face} onPile=${tap} lit=${lit} heading=${heading} room=${room} /></div>`;
}

/** A board too large for its frame starts each turn at the party's pile. */
function centre(frame) {
  const pile = frame.querySelector(".current");
  if (pile) frame.scrollTo(pile.offsetLeft - (frame.clientWidth - pile.offsetWidth) / 2, pile.offsetTop - (frame.clientHeight - pile.offsetHeight) / 2);
}

function moveWords({ board }, party, mine) {
  if (board.grounded) return mine && board.grounded;
  const move = board.piles.find((pile) => pile.move)?.move;
  if (board.piles.some((pile) => pile.tap)) return `A lit pile ${move.command.commands ? "ends the turn, " : ""}moves there and digs. To move only, use Look.`;
  if (move?.command.commands) return "A lit pile ends the turn and moves there.";
  if (!move) return party.characters.length ? "No pile is within reach." : "A party needs a Character to move.";
  if (!party.at) return `${party.name}'s token is beside the board, and may step onto ${mine ? "any lit pile" : "it"}.`;
  return [`${party.name} moves up to ${party.movement}`, ...party.rides].join(" · ");
}
