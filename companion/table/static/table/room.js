// @ts-check

import { useLayoutEffect, useRef, useState } from "../js/preact.js";

/** Gives a ref, and the room inside its element in rem, which the table view scales with the screen.
 * @returns {[{current: any}, {width: number, height: number}]} */
export function useRoom() {
  /** @type {{current: any}} */
  const ref = useRef();
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const measure = () => {
      const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
      setRoom({ width: ref.current.clientWidth / rem, height: ref.current.clientHeight / rem });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(ref.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, room];
}
