// A guided first turn. Each hint follows from where the game stands, so it cannot get out of step with the player.

import { html, useEffect, useState } from "../js/preact.js";
import { useTable } from "./context.js";

const KEY = "animayhem.guided";

function hasBeenGuided() {
  try {
    return Boolean(localStorage.getItem(KEY));
  } catch {
    return false;
  }
}

/** It is offered on a new device, and in any practice game. `playing` says whether the turn is this device's to guide. */
export function useGuide(screen, playing, practice) {
  const [wanted, setWanted] = useState(() => (practice || !hasBeenGuided()) && screen.turn <= screen.players.length);
  const [turn, setTurn] = useState(null); // The one being guided.
  const showing = wanted && playing;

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
    if (turn !== null && screen.turn > turn) stop();
    else if (showing) setTurn(screen.turn);
  }, [showing, screen.turn]);
  return { showing, stop, start: () => setWanted(true) };
}

export function Guide() {
  const table = useTable();
  const [passed, setPassed] = useState([]);
  const { title, words, optional, points } = hint(table, passed);
  useEffect(() => {
    const target = points && document.querySelector(points);
    if (!target) return;
    target.scrollIntoView({ block: "nearest" });
    target.toggleAttribute("data-pointed", true);
    return () => target.removeAttribute("data-pointed");
  }, [points]);
  return html`
    <aside class="notice note guide" aria-label="Your first turn">
      <p aria-live="polite"><b class="display">${title}</b> ${words}</p>
      <div class="cluster">
        ${optional && html`<button type="button" class="button small sunny" onClick=${() => setPassed([...passed, title])}>Next</button>`}
        <button type="button" class="button quiet small" onClick=${table.guide.stop} aria-label="Skip the guide">Skip</button>
      </div>
    </aside>`;
}

function hint({ screen, practice }, passed) {
  const { step } = screen.next;
  const say = (title, words, more) => ({ title, words, ...more });
  if (step === "hand") return say("Your hand.", "Draw 7 cards, with at least one Character, and add them. Each living Character and each Item is a point.");
  if (screen.doomed.length) return say("Somebody is down.", "Heal them with a card before the turn ends, or they die and cost a point. Undo takes back anything.");
  if (step === "fight" || step === "befall") return say("Scramble!", "A Disaster strikes first. Face it: you will see what would happen before anything does.");

  const wearable = screen.some(screen.party(screen.active).stock).find((piece) => piece.family === "power" && piece.bearers?.some((bearer) => !bearer.lacks));
  const openers = [
    say("The goal.", `Living Characters and Items are a point each, and the piles hide more. ${screen.goal ?? "The best score wins"}.`, { optional: true }),
    wearable && say("Dress up.", `Tap ${wearable.name}, then the Character who gets it.`, { optional: true, points: `.front [data-piece="${CSS.escape(wearable.name)}"]` }),
    step === "move" && say("Move.", "Tap a lit pile to take your party there.", { points: ".map" }),
  ];
  const opener = !screen.begun && openers.find((each) => each && !passed.includes(each.title));
  if (opener) return opener;

  if (step === "turn_up" && screen.phase !== "scavenge") return say("Scavenge.", `Turn up the pile's top card${practice ? "" : ", and say which it is"}. It may be a find, a place or a Disaster.`);
  if (step === "take") return say("A find.", "Take it: Characters join your party, Items score, and other cards help in a fight.");
  if (step === "turn_up") return say("Press your luck?", "Turn up another, or end the turn. Ending it gives everybody their Defense back.");
  if (screen.shut) return say("The way is shut.", `${screen.shut.name} guards the cards under it. End the turn, and try another pile next time.`);
  return say("That is a turn.", "End it, and everybody gets their Defense back. The book at the top holds the rules.");
}
