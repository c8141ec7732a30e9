// @ts-check

import { useEffect } from "../js/preact.js";

/** Keeps the screen on while it is in sight. Browsers allow that only on localhost or over HTTPS. */
export function useAwake() {
  useEffect(() => {
    // The lock ends whenever the page is hidden, and a low battery may refuse it.
    const hold = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => document.removeEventListener("visibilitychange", hold);
  }, []);
}
