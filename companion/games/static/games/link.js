// A screen's link to its game: the latest view, the taps on their way, and the state of the connection.
//
//   const link = openLink(gameId, { view, watching });
//   link.subscribe(({ view, pending, refusals, connection }) => draw());
//   await link.send({ do: "damage", piece, amount: 1 }, "1 damage");   // {ok: true} or {ok: false, refusal}
//
// Taps go out one at a time, in order, each until the site has answered it. The reads are in requests.js.

import { openOutbox } from "./outbox.js";
import { address, newId, questions, reason, request } from "./requests.js";
import { follow } from "./stream.js";

export { newId };

const RETRY = 500;
const MOST_FAULTS = 3; // A tap that keeps breaking the site must not hold up those behind it.
const PASSES_TURN = ["end_turn", "parlay", "draw"];

export function openLink(gameId, { view = null, watching = false } = {}) {
  const query = { show: "screen", watching };
  const outbox = openOutbox(watching ? `${gameId}:watching` : gameId);
  const listeners = new Set();
  const promises = new Map();
  let connection = "connecting";
  let sending = null;
  let retry;
  let faults = 0;

  const now = () => ({ view, pending: outbox.pending(), refusals: outbox.refusals(), connection });
  const tell = () => listeners.forEach((listener) => queueMicrotask(() => listener(now())));

  function settle(id, outcome) {
    promises.get(id)?.(outcome);
    promises.delete(id);
  }

  function saved(id) {
    outbox.remove(id);
    settle(id, { ok: true });
  }

  // A stream's first view counts even if it is older, as it is after the site was restored from a backup.
  function show(latest, first) {
    if (first || !view || latest.version > view.version) view = latest;
    for (const { id } of latest.history) if (outbox.get(id)) saved(id);
    tell();
  }

  async function flush() {
    clearTimeout(retry);
    const [tap] = outbox.pending();
    if (sending || !tap) return;
    sending = new AbortController();
    const answer = await request(address(gameId, "commands/", query), { ...tap.command, id: tap.id }, sending);
    sending = null;
    faults = answer.status === 500 ? faults + 1 : 0;
    if (answer.status === 200 && answer.body.history) {
      saved(tap.id);
      show(answer.body);
    } else if ([400, 404, 409, 413, 507].includes(answer.status) || faults === MOST_FAULTS) {
      faults = 0;
      outbox.refuse(tap, { refused: answer.body.refused ?? null, message: reason(answer), forcible: Boolean(answer.body.forcible) });
      settle(tap.id, { ok: false, refusal: outbox.get(tap.id) });
      tell();
    } else {
      if (!answer.status && connection === "live") stream.reopen();
      retry = setTimeout(flush, connection === "gone" ? 10 * RETRY : RETRY);
      return;
    }
    flush();
  }

  function connected(state) {
    // A request sent into a dead connection would only time out. Sending it again is harmless.
    if (state === "live" && connection !== "live") sending ? sending.abort() : flush();
    connection = state;
    tell();
  }

  /** Says which turn or entry was on the screen, so that two people who mean the same one do it once. */
  function pinned(command) {
    const ahead = outbox.pending().map((tap) => tap.command.do);
    if (!view) return command;
    if (PASSES_TURN.includes(command.do)) return { turn: view.turn, ...command };
    // Behind this phone's own waiting taps, an undo means the last of those.
    const offer = ["undo", "redo"].includes(command.do) && !ahead.length && view[command.do];
    return offer ? { entry: offer.entry, ...command } : command;
  }

  function send(command, label = "") {
    const id = newId();
    outbox.add({ id, command: pinned(command), label });
    const outcome = new Promise((resolve) => promises.set(id, resolve));
    tell();
    flush();
    return outcome;
  }

  function dismiss(id) {
    outbox.remove(id);
    tell();
  }

  const stream = follow(address(gameId, "stream/", query), show, connected);
  flush();

  return {
    ...questions(gameId, watching),
    send,
    dismiss,
    close: stream.stop,
    force(id) {
      const tap = outbox.get(id);
      if (!tap) return Promise.resolve({ ok: true });
      dismiss(id);
      return send({ ...tap.command, force: true }, tap.label);
    },
    subscribe(listener) {
      listeners.add(listener);
      listener(now());
      return () => listeners.delete(listener);
    },
  };
}
