// What every part of the screen can reach: the game as it stands, and the ways to act on it. table.js fills it in.

import { createContext, useContext, useEffect, useState } from "../js/preact.js";

export const TableContext = createContext(null);
export const useTable = () => useContext(TableContext);

/** Asks again whenever `about` changes. Until the answer comes, the last one stands and `waiting` is true.
 * @returns {{answer?: any, error?: string, waiting: boolean}} */
export function useAnswer(ask, about) {
  const question = JSON.stringify(about);
  const [latest, setLatest] = useState({});
  useEffect(() => {
    let wanted = true;
    Promise.resolve(ask()).then(
      (answer) => wanted && setLatest({ question, answer }),
      (error) => wanted && setLatest({ question, error: error.message }),
    );
    return () => (wanted = false);
  }, [question]);
  return { ...latest, waiting: latest.question !== question };
}
