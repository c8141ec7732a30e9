// @ts-check
// What the main button does now, and what a card that has just come up leads to.

import { computerAction } from "../computers/computers.js";
import { newId } from "../games/link.js";
import { useLayoutEffect, useRef } from "../js/preact.js";
import { namesOf } from "./wording.js";

/** Sends one of the screen's ready actions, or first asks about its warning. */
export function act({ open, send }, action) {
  if (action.warning) open("warning", { action });
  else send(action.command, action.label);
}

export function endTurn(table) {
  if (table.screen.doomed.length) return table.open("end-turn");
  act(table, table.screen.end_turn);
  scrollTo(0, 0); // The next turn starts at the board.
}

/** The site takes the card too, if there is nothing to decide. `pausing` leaves that to the player. */
export const turnUp = ({ send }, card, pausing = false) => send({ ...(pausing ? { do: "reveal", wait: true } : { do: "dig" }), as: newId(), ...card.naming }, `Turn up ${card.name}`);

/** A card that has just come up and needs a decision opens its sheet, on the device of whoever has to make it. */
export function useFinds({ screen, stack, sits, open }) {
  const met = useRef(new Set(screen.all.map((piece) => piece.id)));
  const choosing = Boolean(screen.pending) || stack.some((sheet) => sheet.kind === "choice" || sheet.kind === "unsure");
  useLayoutEffect(() => {
    if (choosing) return;
    const find = screen.here.filter(({ piece }) => !met.current.has(piece)).pop();
    for (const { id } of screen.all) met.current.add(id);
    if (!find || stack.length || !sits(screen.active)) return;
    const piece = screen.piece(find.piece);
    if (find.offer === "fight") open("scramble", { against: piece.id });
    else if (find.actions || piece.questions.length || piece.automation !== "full") open("piece", { id: piece.id });
  }, [screen, choosing]);
}

/** Gives {label, icon}, and `run` unless there is nothing to do. `quiet` leaves the limelight to End turn. */
export function mainAction(table) {
  const { screen, pending, open } = table;
  const { step, piece: id, action } = screen.next;
  const piece = screen.piece(id);
  if (table.nextGame) return { label: "To the next game", icon: "play", run: () => location.assign(table.nextGame.play) };
  if (step === "over") return { label: "The whole story", icon: "clock", quiet: true, run: () => open("history") };
  const forComputer = computerAction(table);
  if (forComputer) return forComputer;
  if (step === "choose") {
    const { player } = screen.pending;
    return { label: table.sits(player) ? "Choose" : `${player} is choosing`, icon: "help", quiet: !table.sits(player), run: table.plays(player) && (() => open("choice")) };
  }
  if (!table.plays(screen.active)) return whileWaiting(table);
  if (table.scoreOnly) return { label: "Add cards", icon: "plus", quiet: true, run: () => open("gain", { player: screen.active }) };
  if (action) return { label: action.label, icon: { take: "check", finish: "flag" }[step] ?? "cards", run: !pending.length && (() => act(table, action)) };
  switch (step) {
    case "hand":
      return { label: `Add ${screen.active}'s cards`, icon: "plus", run: () => open("gain", { player: screen.active }) };
    case "turn_up":
      return { label: "Turn up a card", icon: "cards", run: () => open("turn-up") };
    case "befall":
      return { label: `Face ${piece.name}`, icon: "disaster", run: () => open("piece", { id }) };
    case "fight":
      return { label: `Face ${piece.name}`, icon: "combat", run: () => open("scramble", { against: id }) };
    default:
      return atAStandstill(table);
  }
}

function atAStandstill({ screen, open }) {
  const { shut } = screen;
  if (shut && screen.find(shut.id).offer === "fight") return { label: "Fight again", icon: "combat", quiet: true, run: () => open("scramble", { against: shut.id }) };
  if (shut) return { label: "Why is it shut?", icon: "lock", quiet: true, run: () => open("piece", { id: shut.id }) };
  if (screen.next.step === "move") return { label: "Tap a lit pile", icon: "map", quiet: true, run: showLitPiles };
  return { label: "Nothing to turn up", icon: "cards", quiet: true };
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
