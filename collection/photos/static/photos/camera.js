// @ts-check
// Watches a camera, and tells of each card that is held up to it, once. Frames stay in memory until they are read.
import { csrfHeaders } from "../js/csrf.js";
import { Showings } from "./showings.js";
import { SAMPLE, Stillness, sampleOf } from "./stillness.js";

const SAMPLE_EVERY = 50; // milliseconds
const RETRY_AFTER = 1000;
const GIVE_UP_AFTER = 30_000;
const SMALL_SIDE = 420;
const MAX_WAITING = 400; // shots
const UNREACHABLE = "The server is not answering. The cards that you show will be read when it is back.";
const BEHIND = "Too many cards are waiting to be read. Wait a moment before you show the next.";
/** @type {Record<string, string>} */
const TROUBLES = {
  NotAllowedError: "The browser was not allowed to use the camera. Allow it in this site’s settings, and try again.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "The camera is in use by another program. Close that, and try again.",
};

/** @typedef {import("./showings.js").Showing} Showing */
/** @typedef {{ state: "starting" | "watching" | "reading" | "waiting" | "stopped" | "failed", message: string }} Status */
/**
 * @typedef {object} Options
 * @property {HTMLVideoElement} video
 * @property {string} url Where frames are sent.
 * @property {() => Record<string, string | boolean | string[]>} [fields] Sent with each frame, such as `among`.
 * @property {number} [side] The most pixels along a frame.
 * @property {(showing: Showing) => void} onCard
 * @property {(showing: Showing) => void} [onUnsure] `onCard` may still follow, unless `settle` is called.
 * @property {(status: Status) => void} [onStatus]
 */

/** Why this page cannot have a live camera, or "" if it may. */
export function whyNoCamera() {
  if (!window.isSecureContext) return "A browser gives its live camera only to a page on HTTPS, or on the computer that runs the site.";
  return navigator.mediaDevices ? "" : "This browser has no live camera.";
}

class Stopped extends Error {}

export class CardCamera {
  constructor(/** @type {Options} */ options) {
    this.options = options;
    /** @type {Watch | null} */
    this.watch = null;
  }

  /** Never throws: a failure comes as a status. `deviceId` picks one of several cameras. */
  async start(deviceId = "") {
    this.watch?.end();
    this.watch = new Watch(this.options);
    await this.watch.start(deviceId);
  }

  /** Turn the camera off. With `finish`, the cards that were shown already are still read and told. */
  stop({ finish = false } = {}) {
    if (finish) this.watch?.finish();
    else this.watch?.end({ state: "stopped", message: "The camera is off." });
  }

  /** Call this when somebody has answered `onUnsure`, with the showing's number if it may not be the latest. */
  settle(number = 0) {
    this.watch?.showings.settle(number);
  }
}

/** One run of the camera, from on to off. */
class Watch {
  constructor(/** @type {Options} */ options) {
    this.options = options;
    this.stillness = new Stillness();
    this.showings = new Showings({
      hasTrace: async (picture, only) => (await this.ask(picture, { only })).length > 0,
      onCard: (showing) => this.isOver || options.onCard(showing),
      onUnsure: (showing) => this.isOver || options.onUnsure?.(showing),
    });
    this.sampler = contextOf(SAMPLE.width, SAMPLE.height, { willReadFrequently: true });
    /** @type {import("./showings.js").Shot[]} */
    this.waiting = [];
    /** @type {import("./showings.js").Picture | null} */
    this.kept = null;
    /** @type {MediaStream | null} */
    this.stream = null;
    /** @type {{ release(): Promise<void> } | null} */
    this.wakeLock = null;
    this.stayAwake = this.stayAwake.bind(this);
    this.isOff = false;
    this.isOver = false;
    this.timer = 0;
    this.videoTime = -1;
    this.said = "";
  }

  async start(/** @type {string} */ deviceId) {
    if (whyNoCamera()) return this.end({ state: "failed", message: whyNoCamera() });
    this.say({ state: "starting", message: "Starting the camera." });
    const { video, side = 800 } = this.options;
    const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "environment" };
    try {
      this.stream = await navigator.mediaDevices.getUserMedia({ video: { ...which, width: { ideal: side > 1280 ? 1920 : 1280 } } });
      if (this.isOff) return this.turnOff();
      this.stream.getVideoTracks()[0].onended = () => this.end({ state: "failed", message: "The camera stopped. Start it again." });
      Object.assign(video, { muted: true, playsInline: true, srcObject: this.stream });
      await video.play();
    } catch (error) {
      return this.end({ state: "failed", message: TROUBLES[/** @type {Error} */ (error).name] ?? "The camera did not start. Try again." });
    }
    if (this.isOff) return;
    document.addEventListener("visibilitychange", this.stayAwake);
    this.stayAwake();
    this.timer = window.setInterval(() => this.look(), SAMPLE_EVERY);
    this.rest();
  }

  /** A browser lets go of the lock whenever the page is hidden. */
  async stayAwake() {
    this.wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (this.isOff) this.wakeLock?.release();
  }

  turnOff() {
    this.isOff = true;
    clearInterval(this.timer);
    document.removeEventListener("visibilitychange", this.stayAwake);
    this.wakeLock?.release();
    for (const track of this.stream?.getTracks() ?? []) track.stop();
    if (this.options.video.srcObject === this.stream) this.options.video.srcObject = null;
  }

  finish() {
    this.turnOff();
    if (!this.waiting.length) this.rest();
  }

  end(/** @type {Status | undefined} */ status = undefined) {
    this.turnOff();
    if (status) this.say(status);
    this.isOver = true;
    this.kept = null;
    this.showings.followed = [];
  }

  rest() {
    if (this.isOff) this.end({ state: "stopped", message: "The camera is off." });
    else this.say({ state: "watching", message: "Hold a card still in front of the camera." });
  }

  say(/** @type {Status} */ status) {
    if (!this.isOver && status.message !== this.said) this.options.onStatus?.(status);
    this.said = status.message;
  }

  look() {
    const { video, side = 800 } = this.options;
    if (!video.videoWidth || video.currentTime === this.videoTime) return;
    this.videoTime = video.currentTime;
    this.sampler.drawImage(video, 0, 0, SAMPLE.width, SAMPLE.height);
    const sample = sampleOf(this.sampler.getImageData(0, 0, SAMPLE.width, SAMPLE.height).data, performance.now());
    const step = this.stillness.see(sample, !this.waiting.length);
    if (step === "keep") {
      const small = copyOf(video, SMALL_SIDE);
      this.kept = { sample, frame: () => jpegOf(small) };
    } else if (step === "shoot" && this.waiting.length >= MAX_WAITING) {
      this.say({ state: "waiting", message: BEHIND });
    } else if (step === "shoot") {
      const canvas = copyOf(video, side);
      const jpeg = jpegOf(canvas);
      const { hold, holding } = this.stillness;
      this.waiting.push({ sample, frame: () => jpeg, hold, isStill: Boolean(holding), size: [canvas.width, canvas.height], before: this.kept });
      this.kept = null;
      if (this.waiting.length === 1) this.readAll();
    }
  }

  /** Shots wait their turn, so a slow server delays cards and loses none. */
  async readAll() {
    try {
      while (this.waiting.length) {
        const [shot] = this.waiting;
        const cards = await this.ask(shot, this.options.fields?.() ?? {});
        await this.showings.read(shot, cards);
        this.waiting.shift();
        if (cards[0]?.sure) this.passOver(shot.hold);
      }
      this.rest();
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
    }
  }

  /** A hold whose card is named needs no more shots. */
  passOver(/** @type {number} */ hold) {
    this.stillness.haveEnough(hold);
    while (this.waiting[0]?.hold === hold) this.waiting.shift();
  }

  /**
   * The cards that the server sees in a picture. It tries until it has an answer or the camera is stopped.
   * @param {import("./showings.js").Picture} picture
   * @param {Record<string, string | boolean | string[]>} fields
   * @returns {Promise<import("./showings.js").Seen[]>}
   */
  async ask(picture, fields) {
    const body = new FormData();
    body.append("frame", await picture.frame(), "frame.jpg");
    for (const [name, values] of Object.entries(fields)) for (const value of [values].flat()) body.append(name, String(value));
    let ticket = "";
    while (!this.isOver) {
      const { status, answer } = await (ticket ? request(`${this.options.url}${ticket}/`) : request(this.options.url, body));
      if (answer?.done) return answer.cards;
      if ([401, 403].includes(status) || (status === 404 && !ticket)) {
        this.end({ state: "failed", message: "You are no longer signed in here. Reload the page." });
      } else if (answer?.ticket) {
        ticket = answer.ticket;
        this.say({ state: "reading", message: answer.message || "Reading. You can go on showing cards." });
      } else if (status === 400) {
        return []; // A frame that the browser spoilt.
      } else {
        ticket = "";
        this.say({ state: "waiting", message: answer?.message || answer?.detail || UNREACHABLE });
        await new Promise((resume) => setTimeout(resume, RETRY_AFTER));
      }
    }
    throw new Stopped();
  }
}

/**
 * The status is 0 if nothing came back.
 * @param {string} url
 * @param {FormData} [body]
 * @returns {Promise<{ status: number, answer: any }>}
 */
async function request(url, body) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), GIVE_UP_AFTER);
  const headers = { ...csrfHeaders(), Accept: "application/json" };
  const response = await fetch(url, { method: body ? "POST" : "GET", headers, body, signal: patience.signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  clearTimeout(timer);
  return { status: response?.status ?? 0, answer };
}

function contextOf(/** @type {number} */ width, /** @type {number} */ height, settings = {}) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
  context.imageSmoothingQuality = "medium";
  return context;
}

function copyOf(/** @type {HTMLVideoElement} */ video, /** @type {number} */ side) {
  const scale = Math.min(side / Math.max(video.videoWidth, video.videoHeight), 1);
  const context = contextOf(Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale));
  context.drawImage(video, 0, 0, context.canvas.width, context.canvas.height);
  return context.canvas;
}

/** @returns {Promise<Blob>} */
function jpegOf(/** @type {HTMLCanvasElement} */ canvas) {
  return new Promise((give) => canvas.toBlob((jpeg) => give(jpeg ?? new Blob()), "image/jpeg", 0.88));
}
