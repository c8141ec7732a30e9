// @ts-check
// Taps go out one at a time, in order, each until the site has answered it.

const RETRY = 500;
const MAX_FAULTS = 3; // A tap that keeps breaking the site must not hold up those behind it.
const REFUSALS = [400, 404, 409, 413, 507];

/** @typedef {import("./outbox.js").Tap} Tap */
/** @typedef {{status: number, body: any}} Answer The status is 0 when no whole answer came. */
/** @typedef {{id: string, revision: number, turn: number}} Line One entry of the history. */
/** @typedef {{version: number, turn: number, history: Line[]}} View The part of a view that taps depend on. */
/** @typedef {{ok: boolean, view?: any, refusal?: Tap}} Outcome `view` shows the game with the tap in it. */

/**
 * @param {ReturnType<typeof import("./outbox.js").openOutbox>} outbox
 * @param {object} site
 * @param {(tap: Tap, stop: AbortController) => Promise<Answer>} site.post
 * @param {(stop: AbortController) => Promise<Answer>} site.history
 * @param {(answer: Answer) => string} site.reason
 * @param {() => string} site.newId
 * @param {() => void} site.onLost No answer came.
 * @param {() => void} site.onChange
 * @param {any} view The game as the page came with it.
 */
export function openTaps(outbox, site, view = null) {
  /** @type {Map<string, (outcome: Outcome) => void>} */
  const promises = new Map();
  let connection = "connecting";
  /** @type {AbortController | null} */
  let sending = null;
  /** @type {number | undefined} */
  let retry;
  let faults = 0;

  /** @type {(id: string, outcome: Outcome) => void} */
  function settle(id, outcome) {
    promises.get(id)?.(outcome);
    promises.delete(id);
  }

  /** @type {(id: string, revision: number, latest?: any) => void} */
  function saved(id, revision, latest) {
    const tap = outbox.get(id);
    if (!tap) return;
    outbox.remove(id);
    if (tap.withdrawn) outbox.add({ id: site.newId(), command: { do: "undo", entry: revision }, label: `Undo ${tap.label}`, order: tap.order });
    else if (latest) moveOn(revision, latest);
    settle(id, { ok: !tap.withdrawn, view: latest });
  }

  /** What waits behind this device's own End turn was meant for the turn after.
   * @type {(revision: number, latest: View) => void} */
  function moveOn(revision, latest) {
    /** @param {number} wanted */
    const turnOf = (wanted) => latest.history.find((line) => line.revision === wanted)?.turn;
    const [before, after] = [turnOf(revision), turnOf(revision + 1) ?? latest.turn];
    for (const tap of outbox.pending()) if (!tap.sent && tap.madeIn === before) outbox.change(tap.id, { madeIn: after });
  }

  /** A stream's first view counts even if it is older, as it is after the site was restored from a backup.
   * @param {View} latest */
  function show(latest, first = false) {
    if (first || !view || latest.version > view.version) view = latest;
    for (const { id, revision } of latest.history) saved(id, revision, latest);
    site.onChange();
  }

  /** @type {(tap: Tap, answer: Answer) => boolean} Says whether the answer settles the tap. */
  function heard({ id }, answer) {
    const { status, body } = answer;
    faults = status === 500 ? faults + 1 : 0;
    if (status === 200 && body.history) {
      saved(id, body.entry, body);
      show(body);
      return true;
    }
    if (status === 200 && body.lines) {
      const line = /** @type {Line[]} */ (body.lines).find((each) => each.id === id);
      if (line) saved(id, line.revision);
    } else if (!REFUSALS.includes(status) && faults < MAX_FAULTS) return false;
    faults = 0;
    if (outbox.get(id)?.withdrawn) outbox.remove(id);
    else outbox.change(id, { refused: body.refused ?? null, message: site.reason(answer), forcible: Boolean(body.forcible || body.resendable), resendable: body.resendable });
    settle(id, { ok: false, refusal: outbox.get(id) });
    site.onChange();
    return true;
  }

  async function flush() {
    clearTimeout(retry);
    const [tap] = outbox.pending();
    if (sending || !tap) return;
    const mine = new AbortController();
    sending = mine;
    outbox.change(tap.id, { sent: true });
    // Only the history can say whether a withdrawn tap got through.
    const answer = await (tap.withdrawn ? site.history(mine) : site.post(tap, mine));
    const cutShort = sending !== mine;
    sending = null;
    if (heard(tap, answer) || cutShort) return flush();
    if (!answer.status && connection === "live") site.onLost();
    retry = setTimeout(flush, connection === "gone" ? 10 * RETRY : RETRY);
  }

  /** @param {string} state */
  function connected(state) {
    const back = state === "live" && connection !== "live";
    connection = state;
    if (back && sending) {
      // A request sent into a dead connection would only time out. Sending it again is harmless.
      sending.abort();
      sending = new AbortController();
    } else if (back) flush();
    site.onChange();
  }

  /** @type {(command: any, label?: string, madeIn?: number) => Promise<Outcome>} */
  function send(command, label = "", madeIn = view?.turn) {
    const id = site.newId();
    outbox.add({ id, command, label, madeIn });
    const outcome = new Promise((resolve) => promises.set(id, resolve));
    site.onChange();
    flush();
    return outcome;
  }

  const waiting = () => outbox.pending().filter((tap) => !tap.withdrawn);

  /** While cut off or behind, the game may have moved on unseen, so only this device's waiting taps can be undone. */
  const inStep = () => connection === "live" && !outbox.pending().length;
  const takenBack = () => waiting().filter(({ command }) => command.do !== "undo" && command.do !== "redo").pop();

  function undo() {
    const tap = takenBack();
    if (!tap) return inStep() && view.undo && send({ do: "undo", entry: view.undo.entry }, "Undo");
    if (tap.sent) outbox.change(tap.id, { withdrawn: true });
    else outbox.remove(tap.id);
    settle(tap.id, { ok: false });
    site.onChange();
  }

  /** @param {string} id */
  function dismiss(id) {
    outbox.remove(id);
    site.onChange();
  }

  /** @type {(id: string) => Promise<Outcome>} */
  async function force(id) {
    const tap = outbox.get(id);
    if (!tap) return { ok: false };
    dismiss(id);
    // One that was only late is now meant for this turn, and the rules still have their say.
    if (tap.resendable) return send({ ...tap.command, turn: undefined }, tap.label);
    return send({ ...tap.command, force: true }, tap.label, tap.madeIn);
  }

  return {
    ...{ send, undo, dismiss, force, show, connected, flush },
    redo: () => inStep() && view.redo && send({ do: "redo", entry: view.redo.entry }, "Redo"),
    now: () => ({
      ...{ view, connection, pending: waiting(), refusals: outbox.refusals() },
      canUndo: Boolean(takenBack() || (inStep() && view?.undo)),
      canRedo: Boolean(inStep() && view?.redo),
    }),
  };
}
