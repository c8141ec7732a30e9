// Sends files one at a time, so that pages arrive in order. A retry is harmless: the server knows a file it has had.
import { csrfHeaders } from "../js/csrf.js";
import { PHOTOS, UNREACHABLE, choices, reason } from "./api.js";

const PAUSES = [1, 3, 8]; // seconds before each automatic retry
const STALLED = 45_000;
const inOrder = new Intl.Collator(undefined, { numeric: true }).compare;

function send(file, onProgress) {
  return new Promise((resolve) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    const form = new FormData();
    let watchdog;
    const alive = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => request.abort(), STALLED);
    };
    form.append("file", file);
    request.open("POST", PHOTOS);
    for (const header of Object.entries(csrfHeaders())) request.setRequestHeader(...header);
    request.upload.addEventListener("progress", ({ loaded, total }) => {
      alive();
      onProgress(total ? loaded / total : 0);
    });
    request.addEventListener("loadend", () => {
      clearTimeout(watchdog);
      resolve({ status: request.status, body: request.response });
    });
    alive();
    request.send(form);
  });
}

export class Uploads {
  /** Each is {key, file, sent (0 to 1), error?, canRetry?}. One leaves the list when it has arrived. */
  list = [];
  arrived = 0;
  #keys = 0;
  #working = false;

  constructor(onChange, onArrival) {
    Object.assign(this, { onChange, onArrival });
    addEventListener("online", () => this.retry(this.list));
    addEventListener("beforeunload", (event) => this.waiting.length && event.preventDefault());
  }

  get waiting() {
    return this.list.filter((upload) => !upload.error);
  }

  add(files) {
    if (!this.waiting.length) this.arrived = 0;
    for (const file of [...files].sort((one, other) => inOrder(one.name, other.name))) {
      const error = file.size > choices.megabytes * 2 ** 20 && `This file is larger than ${choices.megabytes} MB.`;
      this.list.push({ key: ++this.#keys, file, sent: 0, error });
    }
    this.#work();
  }

  retry(uploads) {
    for (const upload of uploads) if (upload.canRetry) Object.assign(upload, { error: null, canRetry: false, sent: 0 });
    this.#work();
  }

  drop(upload) {
    this.list = this.list.filter((other) => other !== upload);
    this.onChange();
  }

  async #work() {
    this.onChange();
    if (this.#working) return;
    this.#working = true;
    while (this.waiting.length) await this.#deliver(this.waiting[0]);
    this.#working = false;
  }

  async #deliver(upload) {
    for (const pause of [...PAUSES, null]) {
      const { status, body } = await send(upload.file, (sent) => {
        upload.sent = sent;
        this.onChange();
      });
      if (status === 200 || status === 201) {
        this.arrived++;
        this.drop(upload);
        // After a retry, "seen before" may only mean that the first answer was lost.
        return this.onArrival(body, status === 200 && !upload.retried, upload.file);
      }
      upload.retried = true;
      if ((status && status < 500) || status === 507 || pause === null) {
        upload.error = status ? reason(status, body) : UNREACHABLE;
        upload.canRetry = status !== 400 && status !== 413;
        return this.onChange();
      }
      await new Promise((resume) => setTimeout(resume, pause * 1000));
    }
  }
}
