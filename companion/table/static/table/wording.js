export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);
export const listed = (names) => (names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${names[names.length - 1]}`);
export const namesOf = (pieces) => listed(pieces.map((piece) => piece.name));

/** Why a face-up card is open or shut, for a place that has just named it. */
export const gateWords = ({ gate_briefly: words, type }) => words ?? type;

export const CONNECTION = { live: "Live", connecting: "Connecting", offline: "Offline", gone: "Shut out" };

/** Who won a game that is over. */
export function verdict({ winners, players, goal }) {
  if (!winners.length) return "Not this time";
  const posthumously = !goal && players.every((party) => party.out || !winners.includes(party.name)) ? ", posthumously" : "";
  return `${listed(winners)} ${winners.length > 1 ? "share the win" : "wins"}${posthumously}!`;
}

/** Class names, leaving out those that do not apply. */
export const classes = (...names) => names.filter(Boolean).join(" ");
