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
const AGAIN = "again";
const MOST_FAULTS = 3; // A tap that keeps breaking the site must not hold up those behind it.
const PASSES_TURN = ["end_turn", "parlay", "draw"];
// What would mean something else in a later turn, as damage does once Defense has come back.
const OF_THE_TURN = [...PASSES_TURN, "damage", "heal", "move", "reveal", "take", "leave", "scramble", "play"];
const NEVER_SAVED = { refused: null, message: "The tap that this was to take back was not saved.", forcible: false };

const steps = (command) => command.commands ?? [command];
const passesTurn = (command) => steps(command).some((step) => PASSES_TURN.includes(step.do));
const ofTheTurn = (command) => steps(command).some((step) => OF_THE_TURN.includes(step.do) || step.lasts === "turn");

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

  function saved(id, revision) {
    for (const tap of outbox.pending()) {
      if (tap.undoes === id) outbox.change(tap.id, { command: { ...tap.command, entry: revision }, undoes: null });
    }
    outbox.remove(id);
    settle(id, { ok: true });
  }

  function refuse(tap, refusal) {
    outbox.change(tap.id, refusal);
    settle(tap.id, { ok: false, refusal: outbox.get(tap.id) });
    tell();
  }

  // A stream's first view counts even if it is older, as it is after the site was restored from a backup.
  function show(latest, first) {
    if (first || !view || latest.version > view.version) view = latest;
    for (const { id, revision } of latest.history) if (outbox.get(id)) saved(id, revision);
    tell();
  }

  async function flush() {
    clearTimeout(retry);
    const [tap] = outbox.pending();
    if (sending || !tap) return;
    if (tap.undoes) {
      refuse(tap, NEVER_SAVED);
      return flush();
    }
    const mine = (sending = new AbortController());
    const answer = await request(address(gameId, "commands/", query), { ...tap.command, id: tap.id }, mine);
    sending = null;
    faults = answer.status === 500 ? faults + 1 : 0;
    if (answer.status === 200 && answer.body.history) {
      saved(tap.id, answer.body.entry);
      show(answer.body);
    } else if ([400, 404, 409, 413, 507].includes(answer.status) || faults === MOST_FAULTS) {
      faults = 0;
      const late = Boolean(answer.body.late && tap.pinned && !passesTurn(tap.command));
      refuse(tap, { refused: answer.body.refused ?? null, message: reason(answer), forcible: late || Boolean(answer.body.forcible), late });
    } else if (mine.signal.reason !== AGAIN) {
      if (!answer.status && connection === "live") stream.reopen();
      retry = setTimeout(flush, connection === "gone" ? 10 * RETRY : RETRY);
      return;
    }
    flush();
  }

  function connected(state) {
    // A request sent into a dead connection would only time out. Sending it again is harmless.
    if (state === "live" && connection !== "live") sending ? sending.abort(AGAIN) : flush();
    connection = state;
    tell();
  }

  /** Says which turn or entry was meant, so that a late tap is explained, and two people who mean one thing do it once. */
  function pinned(command) {
    const ahead = outbox.pending();
    if (!view) return { command };
    if (command.do === "undo" && !("entry" in command)) {
      // Behind this phone's own waiting taps, it means the last of those, whose entry is not known yet.
      const meant = ahead.findLast((tap) => !["undo", "redo"].includes(tap.command.do) && !ahead.some((each) => each.undoes === tap.id));
      if (meant) return { command, undoes: meant.id };
    }
    if (["undo", "redo"].includes(command.do)) {
      return { command: view[command.do] ? { entry: view[command.do].entry, ...command } : command };
    }
    if (!ofTheTurn(command) || "turn" in command) return { command };
    // A second End turn on an unchanged screen is the same one. Any other tap behind it is for the turn after.
    const passed = !passesTurn(command) && ahead.some((tap) => passesTurn(tap.command) && !ahead.some((each) => each.undoes === tap.id));
    return { command: { turn: view.turn + passed, ...command }, pinned: true };
  }

  function queue(tap) {
    const id = newId();
    outbox.add({ id, ...tap });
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
    send: (command, label = "") => queue({ ...pinned(command), label }),
    dismiss,
    force(id) {
      const tap = outbox.get(id);
      if (!tap) return Promise.resolve({ ok: true });
      dismiss(id);
      if (!tap.late) return queue({ command: { ...tap.command, force: true }, label: tap.label, pinned: tap.pinned });
      // It was only late, so it is meant for this turn, and the rules still have their say.
      const { turn, ...command } = tap.command;
      return queue({ ...pinned(command), label: tap.label });
    },
    subscribe(listener) {
      listeners.add(listener);
      listener(now());
      return () => listeners.delete(listener);
    },
  };
}
