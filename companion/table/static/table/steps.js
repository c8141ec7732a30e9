// @ts-check
// What the main button does now, and what a tap on a face-up card leads to.

import { newId } from "../games/link.js";
import { useLayoutEffect, useRef } from "../js/preact.js";
import { together } from "./screen.js";
import { namesOf } from "./wording.js";

export function endTurn({ screen, open, send }) {
  if (screen.doomed.length) open("end-turn");
  else passTurn(screen, send);
}

/** The next turn starts at the board. */
export function passTurn(screen, send) {
  send({ do: "end_turn", turn: screen.turn }, "End turn");
  scrollTo(0, 0);
}

export const take = (piece) => [{ do: "take", piece: piece.id }, `Take ${piece.name}`];
export const moveTo = (pile) => [{ do: "move", to: pile.at, ride: pile.ride }, `Move to ${pile.label}`];

export function turnUp({ screen, send }, card) {
  const id = newId();
  const reveal = { do: "reveal", as: id, wait: true, ...card.naming };
  const kept = card.family !== "location" && card.family !== "disaster" && screen.next.takes_at_once;
  return send(kept ? together([reveal, { do: "take", piece: id }]) : reveal, `Turn up ${card.name}`);
}

/** A card that has just come up and needs a decision opens its sheet, on the device of whoever has to make it. */
export function useFinds({ screen, stack, sits, open }) {
  const met = useRef(new Set(screen.all.map((piece) => piece.id)));
  useLayoutEffect(() => {
    const find = screen.here.filter(({ piece }) => !met.current.has(piece)).pop();
    for (const { id } of screen.all) met.current.add(id);
    if (!find || stack.length || !sits(screen.active)) return;
    const piece = screen.piece(find.piece);
    if (find.offer === "fight") open("scramble", { against: piece.id });
    else if (find.offer === "befall" || find.offer === "take" || piece.questions.length || piece.automation !== "full") open("piece", { id: piece.id });
  }, [screen]);
}

/** Gives {label, icon}, and `run` unless there is nothing to do. `quiet` leaves the limelight to End turn. */
export function mainAction(table) {
  const { screen, open } = table;
  const { step, piece: id } = screen.next;
  const piece = screen.piece(id);
  if (table.nextGame) return { label: "To the next game", icon: "play", run: () => location.assign(table.nextGame.play) };
  if (step === "over") return { label: "The whole story", icon: "clock", quiet: true, run: () => open("history") };
  if (!table.plays(screen.active)) return whileWaiting(table);
  if (table.scoreOnly) return { label: "Add cards", icon: "plus", quiet: true, run: () => open("gain", { player: screen.active }) };
  switch (step) {
    case "hand":
      return { label: `Add ${screen.active}'s cards`, icon: "plus", run: () => open("gain", { player: screen.active }) };
    case "turn_up":
      return { label: "Turn up a card", icon: "cards", run: () => open("turn-up") };
    case "take":
      return { label: `Take ${piece.name}`, icon: "check", run: !table.busy.has(id) && (() => table.send(...take(piece))) };
    case "befall":
      return { label: `Face ${piece.name}`, icon: "disaster", run: () => open("piece", { id }) };
    case "fight":
      return { label: `Face ${piece.name}`, icon: "combat", run: () => open("scramble", { against: id }) };
    case "move":
      return { label: "Tap a lit pile", icon: "map", quiet: true, run: showLitPiles };
    default:
      return whenStuck(table);
  }
}

function whenStuck({ screen, open }) {
  if (screen.ending) return { label: "Finish the game", icon: "flag", run: () => open("end-game") };
  const { shut } = screen;
  if (!shut) return { label: "Nothing to turn up", icon: "cards", quiet: true };
  if (screen.find(shut.id).offer === "fight") return { label: "Fight again", icon: "combat", quiet: true, run: () => open("scramble", { against: shut.id }) };
  return { label: "Why is it shut?", icon: "lock", quiet: true, run: () => open("piece", { id: shut.id }) };
}

function whileWaiting({ screen, view, scoreOnly, open }) {
  const mine = screen.players.filter((party) => view.you.seats.includes(party.name));
  const provoked = mine.find((party) => party.foes.length);
  if (provoked) return { label: "Strike back", icon: "combat", run: () => open("meeting", { player: provoked.name, other: screen.active }) };
  const empty = mine.find((party) => !party.characters.length && !party.out);
  if (empty) return { label: `Add ${empty.name}'s cards`, icon: "plus", quiet: scoreOnly, run: () => open("gain", { player: empty.name }) };
  return { label: `${screen.active} is playing`, icon: "clock", quiet: true };
}

function showLitPiles() {
  scrollTo(0, 0);
  /** @type {HTMLElement} */ (document.querySelector(".pile.lit"))?.focus();
}

export const doomWords = (screen) => `${namesOf(screen.some(screen.doomed))} will die`;
