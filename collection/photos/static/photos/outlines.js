// The photo with each card outlined, and the tool that outlines a missed one.
import { Icon, html, useEffect, useRef, useState } from "../js/preact.js";
import { announce } from "../js/toasts.js";
import { toneOf } from "./sighting.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const within = (value, most) => Math.min(Math.max(value, 0), most);

function Outline({ sighting, number, onOpen }) {
  const { corners } = sighting;
  const [x, y] = [0, 1].map((axis) => corners.reduce((total, corner) => total + corner[axis], 0) / 4);
  const radius = Math.hypot(corners[0][0] - x, corners[0][1] - y) / 4.5;
  return html`<g class="outline tone-${toneOf(sighting)}" onClick=${onOpen}>
    <polygon points=${corners.join(" ")} />
    <circle cx=${x} cy=${y + radius * 1.8} r=${radius} />
    <text x=${x} y=${y + radius * 1.8} font-size=${radius * 1.3}>${number}</text>
  </g>`;
}

export function OutlinedPhoto({ photo, onOpen, onDrawn }) {
  const { width, height } = photo;
  const [taps, setTaps] = useState(null); // null unless a card is being outlined
  const [cursor, setCursor] = useState(null);
  const sheet = useRef();
  const unit = Math.max(width, height) / 100;
  useEffect(() => void (taps && sheet.current.focus()), [!taps]);

  function place([x, y]) {
    const corners = [...taps, [within(x, width), within(y, height)]];
    announce(`Corner ${corners.length} of 4`);
    setTaps(corners.length < 4 ? corners : null);
    if (corners.length === 4) onDrawn(corners);
  }

  function tap({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(sheet.current.getScreenCTM().inverse());
    setCursor(null);
    place([x, y]);
  }

  function press(event) {
    const [x, y] = cursor ?? [width / 2, height / 2];
    const [arrow, step] = [ARROWS[event.key], unit * (event.shiftKey ? 5 : 1)];
    if (arrow) setCursor([within(x + arrow[0] * step, width), within(y + arrow[1] * step, height)]);
    else if (event.key === "Enter" || event.key === " ") place([x, y]);
    else if (event.key === "Escape") setTaps(null);
    else return;
    event.preventDefault();
  }

  const role = taps
    ? { role: "application", tabindex: 0, onClick: tap, onKeyDown: press, "aria-label": "The photo. Arrow keys move, and Enter sets a corner." }
    : { role: "img", "aria-label": "The photo, with each card outlined and numbered" };
  return html`<div class="stack tight">
    <svg ref=${sheet} class="outlined ${taps ? "drawing" : ""}" viewBox="0 0 ${width} ${height}" ...${role}>
      <image href=${photo.preview_url} width=${width} height=${height} preserveAspectRatio="none" />
      ${photo.sightings.map((sighting, at) =>
        html`<${Outline} key=${sighting.id} sighting=${sighting} number=${at + 1} onOpen=${() => onOpen(sighting)} />`)}
      ${taps && html`<g class="taps">
        <polyline points=${taps.join(" ")} />
        ${[...taps, ...(cursor ? [cursor] : [])].map(([x, y]) => html`<circle cx=${x} cy=${y} r=${unit * 1.2} />`)}
      </g>`}
    </svg>
    ${taps
      ? html`<div class="spread">
          <b class="grow">Tap the card’s four corners: ${4 - taps.length} to go</b>
          <button class="button" onClick=${() => setTaps(null)}>Cancel</button>
        </div>`
      : html`<button class="button" onClick=${() => setTaps([])}><${Icon} name="plus" />Outline a missed card</button>`}
  </div>`;
}
