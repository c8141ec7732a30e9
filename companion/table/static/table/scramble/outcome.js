// What a previewed Scramble comes to, in one line: "Akane survives with 1; the Boomer is defeated".

import { isGone, readScreen } from "../screen.js";

export function outcomeOf(preview, now, targets, player) {
  const after = readScreen(preview.screen);
  const hurt = new Set(preview.events.filter((event) => event.event === "Damaged" && event.amount).map((event) => event.piece));
  const fates = now.some(now.party(player).characters).map((was) => fate(was, after.piece(was.id), after, hurt.has(was.id))).filter(Boolean);
  const results = now.some(targets).map((was) => result(was, after.piece(was.id)));
  const deadly = fates.some((each) => each.deadly);
  const words = [...(fates.length ? fates.map((each) => each.words) : [`${player}'s party is unhurt`]), ...results.map((each) => each.words)];
  return { words: `${words.join("; ")}.`, level: deadly ? "error" : results.every((each) => each.won) ? "success" : "warning" };
}

function fate(was, is, after, hurt) {
  if (isGone(is)) return { words: `${was.name} is slain`, deadly: true };
  if (after.doomed.includes(is.id)) return { words: `${is.name} is down at ${is.left}, and dies unless saved`, deadly: true };
  if (is.down || (is.bonked && !was.bonked)) return { words: `${is.name} is Bonked` };
  return hurt && { words: `${is.name} survives with ${is.left}` };
}

function result(was, is) {
  if (isGone(is)) return { words: `${was.name} is ${was.zone === "party" ? "slain" : was.family === "location" ? "destroyed" : "defeated"}`, won: true };
  if (is.charmed_by && !was.charmed_by) return { words: `${is.name} is charmed for this turn`, won: true };
  if (is.down) return { words: `${is.name} is ${is.family === "location" ? "stormed" : "down"}`, won: true };
  if (is.gate?.open && !was.gate.open) return { words: `${is.name} lets the party by`, won: true };
  return { words: `${is.name} stays${is.left === undefined ? "" : `, with ${is.left} left`}` };
}
