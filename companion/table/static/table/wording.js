export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);
export const listed = (names) => (names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`);
export const namesOf = (pieces) => listed(pieces.map((piece) => piece.name));

/** Class names, leaving out those that do not apply. */
export const classes = (...names) => names.filter(Boolean).join(" ");
