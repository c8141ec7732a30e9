// @ts-check
// Following the game without disturbing whoever is using the screen.

import { request } from "../games/requests.js";
import { useEffect, useRef, useState } from "../js/preact.js";
import { announce } from "../js/toasts.js";

const LONGEST_PRESS = 1500;
const ASK_AGAIN = 2000;

/** The link's latest state. It is held back while a finger is down, so that nothing moves under it. */
export function useLink(link) {
  const [shown, setShown] = useState(link.now);
  useEffect(() => {
    let latest, held;
    const release = () => {
      held = clearTimeout(held);
      setShown(latest);
    };
    const holdFor = (milliseconds) => {
      clearTimeout(held);
      held = setTimeout(release, milliseconds);
    };
    const listening = new AbortController();
    const on = (event, act) => document.addEventListener(event, act, { capture: true, signal: listening.signal });
    on("pointerdown", () => holdFor(LONGEST_PRESS));
    on("pointerup", () => holdFor(150)); // The click is still to come.
    on("click", () => holdFor(0));
    on("pointercancel", () => holdFor(0));
    const unsubscribe = link.subscribe((state) => {
      latest = state;
      if (!held) release();
    });
    return () => {
      listening.abort();
      unsubscribe();
    };
  }, [link]);
  return shown;
}

/** Rises with every change but a command: a new code, a seat taken, a rematch. */
export const changesAround = (view) => view.version - view.revision;

/** A page's JSON, asked for whenever `about` changes, and again until an answer comes. With no `url`, nothing. */
export function useFetched(url, about, first = null) {
  const [body, setBody] = useState(first);
  useEffect(() => {
    let wanted = Boolean(url);
    async function ask() {
      const answer = wanted && (await request(url));
      if (!wanted) return;
      if (answer.status === 200) setBody(answer.body);
      else setTimeout(ask, ASK_AGAIN);
    }
    ask();
    return () => {
      wanted = false;
    };
  }, [url, about]);
  return url ? body : null;
}

/** Once a game is over, the addresses of its rematch, if this device has a place in it. */
export function useNextGame(view, pages) {
  const next = useFetched(view.screen.over && pages.next, changesAround(view));
  return next?.play ? next : null;
}

/** A phone that can, and that is awake with the table in sight, buzzes when the turn comes round to it. */
export function useTurnBuzz({ you, screen }) {
  const mine = you.seats.includes(screen.active);
  useEffect(() => {
    // Before the first tap, browsers refuse it with an error.
    if (mine && navigator.userActivation?.hasBeenActive && screen.turn > 1) navigator.vibrate?.(120);
  }, [mine]);
}

/** Who did a thing is worth saying only once phones have joined. */
const isShared = (view) => Object.values(view.seats).some(Boolean);

/** Whether a line needs its sender's name beside it. */
export const needsCredit = (view, text, by) => isShared(view) && !text.startsWith(`${by} `);

export const lineWords = ({ kind, text }) => ({ undo: "Undone: ", redo: "Redone: " })[kind]?.concat(text) ?? text;

/** Reads each new line of the history to screen readers, and whose turn it has become. */
export function useAnnouncements({ revision, history, screen }) {
  const heard = useRef({ revision, turn: screen.turn });
  useEffect(() => {
    const lines = history.filter((line) => line.revision > heard.current.revision).sort((one, other) => one.revision - other.revision);
    const turn = screen.turn === heard.current.turn ? [] : [`It is ${screen.active}'s turn.`];
    if (lines.length) announce([...lines.map(lineWords), ...turn].join(" "));
    heard.current = { revision, turn: screen.turn };
  }, [revision]);
}
