// @ts-check
// The open sheets, the top one last. The browser's Back closes that one instead of leaving the game.

import { useEffect, useLayoutEffect, useRef, useState } from "../../js/preact.js";

export function useSheets() {
  const [stack, setStack] = useState([]);
  const opened = useRef(0);
  const entry = (kind, props) => ({ kind, props, key: ++opened.current });
  const close = () => setStack((below) => below.slice(0, -1));
  useBack(stack.length, close);
  return {
    stack,
    close,
    open: (kind, props = {}) => setStack((below) => [...below, entry(kind, props)]),
    replace: (kind, props = {}) => setStack((below) => [...below.slice(0, -1), entry(kind, props)]),
    closeKind: (kind) => setStack((all) => all.filter((sheet) => sheet.kind !== kind)),
    closeAll: () => setStack([]),
  };
}

/**
 * One extra entry in the browser's history stands for all sheets. Closing them leaves it there, since taking it away
 * would race with the next tap; Back then skips it.
 * @type {(depth: number, close: () => void) => void}
 */
function useBack(depth, close) {
  const open = useRef(0);
  useLayoutEffect(() => {
    open.current = depth;
    if (depth && !history.state?.sheet) history.pushState({ sheet: true }, "");
  }, [depth]);
  useEffect(() => {
    const went = () => {
      if (history.state?.sheet || location.hash) return;
      if (open.current) close();
      else history.back();
    };
    addEventListener("popstate", went);
    return () => removeEventListener("popstate", went);
  }, []);
}
