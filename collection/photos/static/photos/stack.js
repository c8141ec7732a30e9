// @ts-check
// Scan a stack: each card that is shown to the camera is added, or only looked up.
import { Icon, html, render, useEffect, useMemo, useReducer, useRef, useState } from "../js/preact.js";
import { announce } from "../js/toasts.js";
import { choices, counted } from "./api.js";
import { CardCamera, whyNoCamera } from "./camera.js";
import { allowSound, chime } from "./chimes.js";
import { Filing, useFiling } from "./filing.js";
import { ScannedLine, verdictOf } from "./scanned-line.js";
import { Scanned } from "./scanned.js";

const SCAN_SIDE = 1600;

/** @typedef {import("./scanned.js").Line} Line */

/** @param {{ current: { filing: any, hasSound: boolean } }} settings */
function useStack(settings) {
  const redraw = /** @type {() => void} */ (useReducer((/** @type {number} */ count) => count + 1, 0)[1]);
  const [status, setStatus] = useState({ state: "stopped", message: "" });
  const [latest, setLatest] = useState(/** @type {Line | null} */ (null));
  const camera = useRef(/** @type {CardCamera | null} */ (null));
  /** The lines of this run of the camera, by their showing's number. */
  const shown = useRef(/** @type {Map<number, Line>} */ (new Map()));
  const scanned = useMemo(() => new Scanned(redraw, tell), []);

  function tell(/** @type {Line} */ line) {
    setLatest(line);
    announce(`${line.card?.name ?? "A card"}: ${verdictOf(line)[1]}.`);
    if (settings.current.hasSound) chime(line.need?.mark ?? (line.state === "asking" ? "unsure" : "refused"));
  }

  function start(/** @type {HTMLVideoElement} */ video, /** @type {boolean} */ isLook, /** @type {string} */ deviceId) {
    allowSound();
    camera.current?.stop();
    const lines = new Map();
    shown.current = lines;
    const lineOf = (/** @type {import("./showings.js").Showing} */ showing) => {
      if (!lines.has(showing.number)) lines.set(showing.number, scanned.begin(showing, isLook));
      return Object.assign(lines.get(showing.number), { showing });
    };
    camera.current = new CardCamera({
      video,
      url: "/api/v1/stack/frames/",
      side: SCAN_SIDE,
      onCard: (showing) => showing.card && scanned.name(lineOf(showing), showing.card, settings.current.filing),
      onUnsure: (showing) => scanned.ask(lineOf(showing)),
      onStatus: setStatus,
    });
    setLatest(null);
    camera.current.start(deviceId);
  }

  function settle(/** @type {Line} */ line) {
    for (const [number, one] of shown.current) if (one === line) camera.current?.settle(number);
  }

  const actions = {
    name(/** @type {Line} */ line, /** @type {any} */ card) {
      settle(line);
      scanned.name(line, card, settings.current.filing);
    },
    skip(/** @type {Line} */ line) {
      settle(line);
      scanned.drop((one) => one === line);
    },
    turnOver: scanned.turnOver.bind(scanned),
  };
  const stop = () => camera.current?.stop({ finish: true });
  return { scanned, status, latest: latest && scanned.lines.includes(latest) ? latest : null, start, stop, actions };
}

/** The device's cameras. A browser names them only once one has been allowed. */
function useCameras(/** @type {boolean} */ isWatching) {
  const [cameras, setCameras] = useState(/** @type {MediaDeviceInfo[]} */ ([]));
  useEffect(() => {
    if (isWatching) navigator.mediaDevices.enumerateDevices().then((all) => setCameras(all.filter(({ kind }) => kind === "videoinput")));
  }, [isWatching]);
  return cameras;
}

/** @param {{ lines: Line[] }} props */
function Tally({ lines }) {
  const added = lines.filter(({ state }) => state === "added");
  const marks = ["new", "wanted", "spare"].map((mark) => `${added.filter(({ need }) => need?.mark === mark).length} ${mark}`);
  if (!added.length) return html`<h2>${counted(lines.length, "card")} shown</h2>`;
  return html`<div><h2>${counted(added.length, "card")} added</h2><p class="muted small">${marks.join(", ")}</p></div>`;
}

function Stack() {
  const [filing, changeFiling] = useFiling();
  const [isLook, setLook] = useState(new URLSearchParams(location.search).has("look"));
  const [hasSound, setSound] = useState(true);
  const [deviceId, setDeviceId] = useState("");
  const settings = useRef({ filing, hasSound });
  settings.current = { filing, hasSound };
  const video = useRef(/** @type {HTMLVideoElement | null} */ (null));
  const { scanned, status, latest, start, stop, actions } = useStack(settings);
  const isOn = !["stopped", "failed"].includes(status.state);
  const isBehind = ["reading", "waiting"].includes(status.state);
  const cameras = useCameras(status.state === "watching");
  useEffect(() => {
    window.onbeforeunload = () => (scanned.isUnfinished || (isBehind && !isLook) ? "Some cards have not been added yet." : undefined);
  }, [isBehind, isLook]);

  if (whyNoCamera()) {
    return html`<div class="notice warning stack tight">
      <p>${whyNoCamera()}</p>
      ${!window.isSecureContext && html`<p><a class="button primary" href=${choices.secure_url}><${Icon} name="lock" />Open it securely</a></p>`}
    </div>`;
  }

  const turnOn = (id = deviceId) => video.current && start(video.current, isLook, id);
  // A reload must not turn looking into adding.
  const chooseMode = (/** @type {boolean} */ look) => {
    setLook(look);
    history.replaceState(null, "", location.pathname + (look ? "?look" : ""));
  };
  const [tone, mark, words] = latest ? verdictOf(latest) : [];
  const asking = scanned.lines.filter(({ state }) => state === "asking");
  const lines = [...asking, ...scanned.lines.filter((line) => !asking.includes(line))];

  return html`<div class="review scanning">
    <div class="review-photo stack tight">
      <div class="segmented" role="group" aria-label="What happens to each card">
        <button aria-pressed=${!isLook} disabled=${isOn && isLook} onClick=${() => chooseMode(false)}><${Icon} name="plus" />Add each card</button>
        <button aria-pressed=${isLook} disabled=${isOn && !isLook} onClick=${() => chooseMode(true)}><${Icon} name="eye" />Do I need it?</button>
      </div>
      <div class="viewer">
        <video ref=${video} aria-label="What the camera sees" muted playsinline hidden=${!isOn}></video>
        ${!isOn && html`<div class="stack tight">
          <p>${isLook
            ? "Show a card to the camera, and hear whether you need it. Nothing is stored."
            : "Show your cards one at a time. Each is added with its own scan. Take it out of view before you show the next."}</p>
          <button class="button primary large" onClick=${() => turnOn()}><${Icon} name="camera" />Start the camera</button>
        </div>`}
        ${isOn && latest && html`<div key=${latest.key} class="viewer-news panel tone-${tone}">
          <span class="chip tone-${tone}">${mark}</span><b>${latest.card?.name}</b><span class="small">${words}</span>
        </div>`}
      </div>
      ${status.message && html`<p class=${status.state === "failed" ? "notice error" : "muted small"} role=${status.state === "failed" ? "alert" : undefined}>${status.message}</p>`}
      <div class="spread">
        <label class="check"><input type="checkbox" checked=${hasSound} onChange=${() => setSound(!hasSound)} />Sound</label>
        ${isOn && html`<button class="button" onClick=${stop}><${Icon} name="close" />Stop the camera</button>`}
      </div>
      ${cameras.length > 1 && html`<label class="field">Camera
        <select value=${deviceId} disabled=${isBehind} onChange=${(/** @type {any} */ { target }) => {
          setDeviceId(target.value);
          if (isOn) turnOn(target.value);
        }}>
          <option value="">The usual one</option>
          ${cameras.map((one) => html`<option value=${one.deviceId}>${one.label}</option>`)}
        </select>
      </label>`}
    </div>
    <div class="stack">
      ${!isLook && !isOn && html`<${Filing} filing=${filing} change=${changeFiling} onlyNew />`}
      ${lines.length > 0 && html`
        <div class="spread">
          <${Tally} lines=${lines} />
          <button class="button quiet" onClick=${() => scanned.drop(({ state }) => ["added", "undone", "looked"].includes(state))}>Clear the list</button>
        </div>
        <ol class="scanned-lines stack tight" aria-label="The cards shown, newest first">
          ${lines.map((line) => html`<${ScannedLine} key=${line.key} line=${line} actions=${actions} />`)}
        </ol>`}
    </div>
  </div>`;
}

render(html`<${Stack} />`, /** @type {HTMLElement} */ (document.getElementById("stack")));
