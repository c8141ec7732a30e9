// @ts-check
// The running list of a stack: what was shown, and getting each card into the collection exactly once.
import { csrfHeaders } from "../js/csrf.js";
import { newKey } from "../js/repeats.js";
import { UNREACHABLE, choices, reason } from "./api.js";

const REMEMBERED = `photos.stack.${choices.member}`;
const RETRY_AFTER = 1500;

/** @typedef {import("./showings.js").Showing} Showing */
/** @typedef {import("./showings.js").Card} Card */
/**
 * @typedef {object} Line
 * @property {string} key
 * @property {"asking" | "adding" | "added" | "undone" | "refused" | "looked"} state
 * @property {Card | null} card
 * @property {boolean} isLook Nothing of it is stored.
 * @property {Showing} [showing] Held while the card may still need its scan.
 * @property {string} [picture]
 * @property {{ mark: string, owned: number }} [need]
 * @property {number} [change]
 * @property {string} [note]
 */

export class Scanned {
  /**
   * @param {() => void} onChange
   * @param {(line: Line) => void} onNews A card has been added, refused or looked up, or needs naming.
   */
  constructor(onChange, onNews) {
    this.onChange = onChange;
    this.onNews = onNews;
    /** @type {Line[]} Newest first. */
    this.lines = remembered();
    this.turn = Promise.resolve();
  }

  get isUnfinished() {
    return this.lines.some((line) => !line.isLook && ["asking", "adding"].includes(line.state));
  }

  /** @returns {Line} */
  begin(/** @type {Showing} */ showing, /** @type {boolean} */ isLook) {
    const line = /** @type {Line} */ ({ key: newKey(), state: "asking", card: null, isLook, showing });
    this.lines = [line, ...this.lines];
    return line;
  }

  async ask(/** @type {Line} */ line) {
    this.onNews(line);
    const frame = await line.showing?.frame();
    if (frame && line.state === "asking") this.update(line, { picture: URL.createObjectURL(frame) });
  }

  /**
   * Say which card a line is. Cards are added one at a time, so that a binder's pockets fill in order.
   * @param {Line} line
   * @param {Card} card
   * @param {{ place: number | null, condition: string }} filing
   */
  name(line, card, filing) {
    const { showing } = line;
    if (!showing || !["asking", "refused"].includes(line.state)) return;
    if (line.picture?.startsWith("blob:")) URL.revokeObjectURL(line.picture);
    const named = { card, picture: card.thumbnail_url, note: "" };
    if (line.isLook) {
      this.update(line, { ...named, state: "looked", need: card.need, showing: undefined });
      return this.onNews(line);
    }
    this.update(line, { ...named, state: "adding" });
    this.turn = this.turn.then(async () => {
      const body = new FormData();
      body.append("frame", await showing.frame(), "frame.jpg");
      const fields = { card: card.id, corners: JSON.stringify(showing.corners), place: filing.place ?? "", condition: filing.condition };
      for (const [name, value] of Object.entries(fields)) body.append(name, String(value));
      const { error, change, need, scan_url, whereabouts } = await this.send(line, "stack/copies/", line.key, body);
      if (error) this.update(line, { state: "refused", note: error });
      else this.update(line, { state: "added", change, need, picture: scan_url, note: whereabouts, showing: undefined });
      this.onNews(line);
    });
  }

  /** Take a card back, or with `redo` put it in again. */
  async turnOver(/** @type {Line} */ line, /** @type {"undo" | "redo"} */ way) {
    const { error } = await this.send(line, `changes/${line.change}/${way}/`, newKey());
    this.update(line, error ? { note: error } : { state: way === "undo" ? "undone" : "added", note: "" });
  }

  drop(/** @type {(line: Line) => boolean} */ isDropped) {
    for (const line of this.lines.filter(isDropped)) if (line.picture?.startsWith("blob:")) URL.revokeObjectURL(line.picture);
    this.lines = this.lines.filter((line) => !isDropped(line));
    this.save();
  }

  update(/** @type {Line} */ line, /** @type {Partial<Line>} */ news) {
    Object.assign(line, news);
    this.save();
  }

  save() {
    try {
      const stored = this.lines.filter((line) => line.change);
      if (stored.length) sessionStorage.setItem(REMEMBERED, JSON.stringify(stored));
      else sessionStorage.removeItem(REMEMBERED);
    } catch {
      // Storage is off or full, so the list lasts for this page only.
    }
    this.onChange();
  }

  /**
   * Sends until the server answers. The key makes a repeat count once.
   * @param {Line} line
   * @param {string} path
   * @param {string} key
   * @param {FormData} [body]
   */
  async send(line, path, key, body) {
    const headers = { ...csrfHeaders(), Accept: "application/json", "Idempotency-Key": key };
    for (;;) {
      const response = await fetch(`/api/v1/${path}`, { method: "POST", headers, body }).catch(() => null);
      const answer = await response?.json().catch(() => null);
      if (response?.ok && answer) return answer;
      if (response && !response.ok && ![502, 503, 504].includes(response.status)) return { error: reason(response.status, answer) };
      this.update(line, { note: UNREACHABLE });
      await new Promise((resume) => setTimeout(resume, RETRY_AFTER));
    }
  }
}

/** @returns {Line[]} */
function remembered() {
  try {
    return JSON.parse(sessionStorage.getItem(REMEMBERED) ?? "[]");
  } catch {
    return [];
  }
}
