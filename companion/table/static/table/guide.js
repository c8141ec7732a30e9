// @ts-check
// The guide explains each thing the first time that it happens on this device. Each hint follows from where the game
// stands, so it cannot get out of step with the player.

import { html, useEffect, useState } from "../js/preact.js";
import { useTable } from "./context.js";

const KEY = "animayhem.guided";
const ALL = "yes";

/** The titles that this device has been shown, or null once the guide has been skipped. */
function recalled() {
  try {
    const kept = localStorage.getItem(KEY);
    return kept === ALL ? null : JSON.parse(kept ?? "[]");
  } catch {
    return [];
  }
}

function remember(known) {
  try {
    localStorage.setItem(KEY, known ? JSON.stringify(known) : ALL);
  } catch {
    // With no storage, it is offered again in the next game.
  }
}

/** All that could be explained now, the most pressing first. `sheet` is the kind of the open one. */
function hints(screen, sheet) {
  const { step } = screen.next;
  const party = screen.party(screen.active);
  const characters = screen.some(party.characters);
  const here = screen.some(screen.here.map((find) => find.piece));
  const place = here.find((piece) => piece.family === "location");
  const bonked = characters.find((piece) => piece.bonked);
  const charmed = screen.all.find((piece) => piece.charmed_by);
  const wearable = screen.some(party.stock).find((piece) => piece.family === "power" && piece.bearers.some((bearer) => !bearer.lacks));
  const when = (now, title, words, points = "") => now && { title, words, points };
  if (sheet === "scramble") {
    return [
      when(true, "Scramble!", "The Disaster strikes one Character, and all strike back. The line at the bottom says how it would end."),
      when(true, "Charm.", "Charm that adds up to its Defense wins without damage, for this turn only."),
    ];
  }
  if (sheet) return [];
  return [
    when(step === "hand", "Your hand.", "Draw 7 cards, with at least one Character, and add them."),
    when(screen.doomed.length, "Somebody is down.", "Heal them with a card before the turn ends, or they die and cost a point."),
    when(step === "fight" || step === "befall", "A Disaster!", "It must be faced before the party digs on. You will see what would happen before anything does."),
    when(charmed, "Charmed.", `${charmed?.name} does as ${charmed?.charmed_by} says until the turn ends. The party may dig under a charmed Disaster.`),
    when(bonked, "Bonk!", `${bonked?.name} sits out a turn: no moving, digging, fighting or cards.`),
    when(party.dead.length, "A death.", "Each dead Character costs a point, and takes the cards that they wore along."),
    when(place?.type === "Haven", "A Haven.", "Nobody is attacked or charmed here, and a Disaster found under it is discarded."),
    when(place, "A Location.", `${place?.name} stays as a gate. The party needs what it asks for to reach the cards under it.`),
    when(step === "take", "The last card.", "Taking it leaves a hole that cuts the path. Tap the card to leave it instead."),
    when(party.beside.length && screen.board, "Company.", "Parties on one pile may trade or fight. Tap the other party under the board."),
    when(step !== "hand" && !screen.begun, "The goal.", `Living Characters and Items are a point each, and the piles hide more. ${screen.goal ?? "The best score wins"}.`),
    when(wearable && !screen.begun, "Dress up.", `Tap ${wearable?.name}, then the Character who gets it.`, `.front [data-piece="${CSS.escape(wearable?.name)}"]`),
    when(step === "move", "Move.", `Tap a lit pile to take your party there${screen.board?.piles.some((pile) => pile.tap) ? " and turn up its cards" : ""}.`),
    when(step === "turn_up" && screen.next.known, "Dig.", "The game knows these piles. One tap turns cards up and takes them, until something needs a decision."),
    when(step === "turn_up" && !screen.next.known, "Scavenge.", "Turn up the pile's top card, and say which it is. You may stop at any time."),
    when(step === "end_turn", "That is a turn.", "When it ends, everybody gets their Defense back. The book at the top holds the rules."),
  ];
}

/** A practice game explains everything anew. `playing` says whether the turn is this device's to guide. */
export function useGuide(screen, playing, practice, sheet) {
  const [known, setKnown] = useState(() => (practice && screen.turn === 1 ? [] : recalled()));
  const possible = known && playing ? hints(screen, sheet).filter(Boolean) : [];
  const hint = possible.find(({ title }) => !known.includes(title));
  const [shown, setShown] = useState([]);
  useEffect(() => remember(known), [known]);

  // A hint that was shown has done its work once its occasion or its turn has passed. Opening a sheet is not that.
  useEffect(() => {
    const passed = shown.filter((each) => each.turn !== screen.turn || ((each.sheet || !sheet) && !possible.some(({ title }) => title === each.title)));
    const fresh = hint && !shown.some(({ title }) => title === hint.title) ? [{ title: hint.title, sheet, turn: screen.turn }] : [];
    if (passed.length) setKnown((titles) => titles && [...new Set([...titles, ...passed.map(({ title }) => title)])]);
    if (passed.length + fresh.length) setShown([...shown.filter((each) => !passed.includes(each)), ...fresh]);
  });
  return { hint, next: () => setKnown([...known, hint.title]), stop: () => setKnown(null), start: () => setKnown([]) };
}

export function Guide() {
  const { hint, next, stop } = useTable().guide;
  useEffect(() => {
    const target = hint?.points && document.querySelector(hint.points);
    if (!target) return;
    target.toggleAttribute("data-pointed", true);
    return () => target.removeAttribute("data-pointed");
  }, [hint?.points]);
  return hint && html`
    <aside class="notice note guide" aria-label="Guide">
      <p aria-live="polite"><b class="display">${hint.title}</b> ${hint.words}</p>
      <button type="button" class="button small sunny" onClick=${next}>Next</button>
      <button type="button" class="button quiet small" onClick=${stop} aria-label="Skip the guide">Skip</button>
    </aside>`;
}
