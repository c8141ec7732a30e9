// A guided first turn. Each hint follows from where the game stands, so it cannot get out of step with the player.

import { html, useEffect, useState } from "../js/preact.js";
import { useTable } from "./context.js";

const KEY = "animayhem.guided";
const RESTART = "animayhem:guide";

export const restartGuide = () => dispatchEvent(new Event(RESTART));

function hasBeenGuided() {
  try {
    return Boolean(localStorage.getItem(KEY));
  } catch {
    return false;
  }
}

export function Guide() {
  const { screen, scoreOnly, plays } = useTable();
  const [wanted, setWanted] = useState(() => !hasBeenGuided() && screen.turn <= screen.players.length);
  const [turn, setTurn] = useState(null); // The one being guided.
  const [dressed, setDressed] = useState(false);
  const showing = wanted && !scoreOnly && plays(screen.active);

  function stop() {
    setWanted(false);
    setTurn(null);
    try {
      localStorage.setItem(KEY, "yes");
    } catch {
      // With no storage, it is offered again in the next game.
    }
  }

  useEffect(() => {
    const restart = () => setWanted(true);
    addEventListener(RESTART, restart);
    return () => removeEventListener(RESTART, restart);
  }, []);
  useEffect(() => {
    if (turn !== null && screen.turn > turn) stop();
    else if (showing) setTurn(screen.turn);
  }, [showing, screen.turn]);

  if (!showing) return null;
  const [title, words, skippable] = hint(screen, dressed);
  return html`
    <aside class="notice note guide" aria-label="Your first turn">
      <p aria-live="polite"><b class="display">${title}</b> ${words}</p>
      <div class="cluster">
        ${skippable && html`<button type="button" class="button small sunny" onClick=${() => setDressed(true)}>Next</button>`}
        <button type="button" class="button quiet small" onClick=${stop} aria-label="Skip the guide">Skip</button>
      </div>
    </aside>`;
}

function hint(screen, dressed) {
  const party = screen.party(screen.active);
  const { step } = screen.next;
  const wearable = screen.some(party.stock).find((piece) => piece.family === "power" && piece.bearers?.some((bearer) => !bearer.lacks));
  if (step === "hand") return ["Your hand.", "Draw 7 cards, with at least one Character, and add them. Each living Character and each Item is a point."];
  if (screen.doomed.length) return ["Somebody is down.", "Heal them with a card before the turn ends, or they die and cost a point. Undo takes back anything."];
  if (step === "fight" || step === "befall") return ["Scramble!", "A Disaster strikes first. Face it: you will see what would happen before anything does."];
  if (!screen.begun && wearable && !dressed) return ["Dress up.", `Tap ${wearable.name}, then the Character who gets it.`, true];
  if (step === "move" && !screen.begun) return ["Move.", "Each living Character and Item is a point, and the piles hide more. Tap a lit pile to go there."];
  if (step === "turn_up" && screen.phase !== "scavenge") return ["Scavenge.", "Turn up the pile's top card and say which it is. With no cards to hand, pick at random."];
  if (step === "turn_up" || step === "take") return ["Press your luck?", "Turn up another, or end the turn. Ending it gives everybody their Defense back."];
  return ["That is a turn.", "End it, and everybody gets their Defense back. The book at the top holds the rules."];
}
