// The board as the players use it: a tap on a lit pile moves there, and a tap on any other looks at it.

import { Icon, html, useEffect, useRef, useState } from "../js/preact.js";
import { Board } from "./board.js";
import { useTable } from "./context.js";
import { Here } from "./here.js";

export const moveTo = (pile, ride = pile.ride) => [{ do: "move", to: pile.at, ride }, `Move to ${pile.label}`];

export function TableMap() {
  const { screen, link, pending, plays, open, send } = useTable();
  const [looking, setLooking] = useState(false);
  const party = screen.party(screen.active);
  const heading = pending.find((tap) => tap.command.do === "move")?.command.to.join(",");
  const lit = (pile) => pile.lit && plays(party.name) && !looking && !heading;
  const frame = useRef();
  useEffect(() => {
    centre(frame.current, frame.current.querySelector(".current"));
  }, [plays(party.name) && screen.turn]);

  function tap(pile) {
    setLooking(false);
    if (lit(pile)) send(...moveTo(pile));
    else open("pile", { at: pile.key });
  }

  return html`
    <section class="map" aria-label="Map">
      <div class="board-scroll" ref=${frame}><${Board} screen=${screen} face=${link.face} onPile=${tap} lit=${lit} heading=${heading} /></div>
      ${!screen.over && html`
        <div class="under-map">
          <${Here} hint=${looking ? "Tap any pile to see what is on it." : moveWords(screen, party, plays(party.name))} hintOnly=${looking} />
          <button type="button" class="button quiet look" aria-pressed=${looking} onClick=${() => setLooking(!looking)}><${Icon} name="eye" />Look</button>
        </div>`}
    </section>`;
}

/** A board too large for its frame starts each turn at the party's pile. */
function centre(frame, pile) {
  if (pile) frame.scrollTo(pile.offsetLeft - (frame.clientWidth - pile.offsetWidth) / 2, pile.offsetTop - (frame.clientHeight - pile.offsetHeight) / 2);
}

function moveWords({ board }, party, mine) {
  if (board.grounded) return board.grounded;
  if (!board.piles.some((pile) => pile.lit)) return party.characters.length ? "No pile is within reach." : "A party needs a Character to move.";
  if (!party.at) return `${party.name}'s token is beside the board, and may step onto ${mine ? "any lit pile" : "it"}.`;
  return [`${party.name} moves up to ${party.movement}`, ...party.rides].join(" · ");
}
