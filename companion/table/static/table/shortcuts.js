// Keys for a laptop. The menu lists them.

import { useEffect, useRef } from "../js/preact.js";
import { mainAction } from "./steps.js";

export const SHORTCUTS = [
  ["Enter", "the main action"],
  ["+", "add a card"],
  ["Ctrl Z", "undo"],
  ["Ctrl Shift Z", "redo"],
  ["Esc", "close a sheet"],
];

export function useShortcuts(table) {
  const latest = useRef();
  latest.current = table;
  useEffect(() => {
    const listen = (event) => {
      const act = meaning(event, latest.current);
      if (!act) return;
      event.preventDefault();
      act();
    };
    document.addEventListener("keydown", listen);
    return () => document.removeEventListener("keydown", listen);
  }, []);
}

function meaning({ key, target, ctrlKey, metaKey, shiftKey, repeat }, table) {
  if (table.stack.length || repeat) return null;
  if (ctrlKey || metaKey) {
    return key.toLowerCase() === "z" && (shiftKey ? table.link.redo : table.link.undo);
  }
  if (key === "+" && table.plays(table.front)) return () => table.open("gain", { player: table.front });
  return key === "Enter" && !target.closest("a, button, summary") && mainAction(table).run;
}
