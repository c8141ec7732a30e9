// @ts-check
// A screen's link to its game: the latest view, the taps on their way, and the state of the connection.
//
//   const link = openLink(gameId, { view, watching });
//   link.subscribe(({ view, pending, refusals, connection }) => draw());
//   await link.send({ do: "damage", piece, amount: 1 }, "1 damage");   // {ok: true, view} or {ok: false, refusal}
//
// taps.js holds what becomes of a tap, and requests.js the reads.

import { openOutbox } from "./outbox.js";
import { address, newId, questions, reason, request } from "./requests.js";
import { follow } from "./stream.js";
import { openTaps } from "./taps.js";

export { newId };

/** @param {number} gameId */
export function openLink(gameId, { view = null, watching = false } = {}) {
  const query = { show: "screen", watching };
  /** @type {Set<(state: any) => void>} */
  const listeners = new Set();
  /** @type {Parameters<typeof openTaps>[1]} */
  const site = {
    newId,
    reason,
    post: (tap, stop) => request(address(gameId, "commands/", { ...query, made_in: tap.madeIn }), { ...tap.command, id: tap.id }, stop),
    history: (stop) => request(address(gameId, "history/"), undefined, stop),
    onLost: () => stream.reopen(),
    onChange() {
      for (const listener of listeners) queueMicrotask(() => listener(taps.now()));
    },
  };
  const taps = openTaps(openOutbox(watching ? `${gameId}:watching` : gameId), site, view);
  const stream = follow(address(gameId, "stream/", query), taps.show, taps.connected);
  taps.flush();

  return {
    ...questions(gameId, watching),
    ...taps,
    game: gameId,
    /** @param {(state: any) => void} listener */
    subscribe(listener) {
      listeners.add(listener);
      listener(taps.now());
      return () => void listeners.delete(listener);
    },
  };
}
