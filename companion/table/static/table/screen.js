// Reading the `screen` that the site works out. It leaves out whatever is empty, so that is put back here.

const PIECE = { attached: [], stats: {}, printed: {}, sums: {}, skills: [], bonuses: [], questions: [], plays: [], bearers: [] };

/** `face` gives the address of a card's picture, for the tokens. */
export function readScreen(screen, face = undefined) {
  const pieces = new Map(Object.entries(screen.pieces).map(([id, piece]) => [id, { ...PIECE, ...piece, id }]));
  const portraitOf = (party) => party.characters.map((id) => pieces.get(id).card).find((card) => !card.startsWith("typed:"));
  const players = screen.players.map((party) => ({ ...party, portrait: portraitOf(party) && face?.(portraitOf(party), true) }));
  return {
    ...screen,
    players,
    /** The face-up card that keeps the active party from the rest of its pile. */
    shut: screen.here.map((find) => pieces.get(find.piece)).find((piece) => piece?.gate && !piece.gate.open),
    all: [...pieces.values()],
    piece: (id) => pieces.get(id),
    some: (ids) => (ids ?? []).map((id) => pieces.get(id)).filter(Boolean),
    held: (name) => [...pieces.values()].filter((piece) => piece.owner === name && !isGone(piece)),
    party: (name) => players.find((party) => party.name === name),
    find: (id) => screen.here.find((find) => find.piece === id),
    pileOf: (name) => screen.board?.piles.find((pile) => pile.tokens?.includes(name)),
  };
}

export const isGone = (piece) => !piece || piece.zone === "dead" || piece.zone === "discarded";

/** Several commands as one undoable step. */
export const together = (commands) => (commands.length === 1 ? commands[0] : { do: "together", commands });
export const stepsOf = (command) => command.commands ?? [command];
