// @ts-check
// A find, a blow, a defeat, a death or a win, shown large with the card's art. It lies over the screen and takes no taps.

import { html, useEffect, useRef, useState } from "../js/preact.js";
import { Face } from "./faces.js";

const MAX_WAITING = 5;

/** `history` is the view's latest lines. Moments that the page opened with are not shown again. */
export function Moments({ history, face, seconds = 1.8 }) {
  const latest = history[history.length - 1]?.revision ?? 0;
  const heard = useRef(latest);
  const [waiting, setWaiting] = useState([]);
  const [moment] = waiting;

  useEffect(() => {
    const lines = history.filter((line) => line.revision > heard.current);
    heard.current = latest;
    const fresh = lines.flatMap((line) => line.moments ?? []);
    // The table has moved on, so what is left of the last tap gives way.
    if (fresh.length || lines.some((line) => line.kind === "undo")) setWaiting(fresh.slice(-MAX_WAITING));
  }, [latest]);

  useEffect(() => {
    if (!moment) return;
    const timer = setTimeout(() => setWaiting((all) => all.slice(1)), seconds * (moment.kind === "win" ? 2000 : 1000));
    const clear = () => setWaiting([]);
    document.addEventListener("pointerdown", clear);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("pointerdown", clear);
    };
  }, [moment]);

  // The history's line is what screen readers get.
  return moment && html`
    <div class="moment ${moment.kind} type-${moment.family}" key=${`${latest} ${waiting.length}`} data-moment=${moment.kind} aria-hidden="true">
      ${moment.card && html`<div class="moment-art"><${Face} piece=${moment} face=${face} large /></div>`}
      <p><b class="display">${moment.title}</b><span>${moment.words}</span></p>
    </div>`;
}
