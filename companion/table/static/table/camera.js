// @ts-check
// The camera at the table: a card that is held up to it is named and played with no tap.

import { Icon, html, useEffect, useRef, useState } from "../js/preact.js";
import { useTable } from "./context.js";
import { Faces, picked } from "./sheets/picker.js";
import { Action, Sheet } from "./sheets/sheet.js";
import { turnUp } from "./steps.js";

/** `takers` are the open pickers, the top one last. Each takes a shown card as if it had been tapped. */
export function useCamera() {
  const [on, setOn] = useState(false);
  return { on, setOn, takers: useRef([]).current };
}

export function CameraButton() {
  const { camera, open } = useTable();
  const toggle = () => (isSecureContext ? camera.setOn(!camera.on) : open("no-camera"));
  return html`<button type="button" class="button quiet square" aria-label="Camera" aria-pressed=${camera.on} onClick=${toggle}><${Icon} name="camera" /></button>`;
}

/** Does with a shown card what a tap on its face would. Gives words if there is nothing to do with it. */
function play(table, card) {
  const { screen, camera, stack, unseen, plays, open } = table;
  const taker = camera.takers[camera.takers.length - 1];
  const known = screen.all.filter((piece) => piece.card === card.id).pop();
  if (taker) return taker.current(card);
  if (stack.some((sheet) => sheet.kind !== "unsure")) return `That is ${card.name}. Finish with this sheet, then show it again.`;
  if (screen.pending) return `That is ${card.name}, but ${screen.pending.player} has to choose first.`;
  if (!plays(screen.active)) return `That is ${card.name}, but it is ${screen.active}'s turn.`;
  if (screen.next.step === "hand") return open("gain", { player: screen.active, shown: card });
  // With no copy of it left to come, it is the one that is in the game already.
  if (known && unseen && !unseen.some(({ id }) => id === card.id)) return open("piece", { id: known.id });
  turnUp(table, picked(card));
}

export function Camera() {
  const table = useTable();
  const latest = useRef(table);
  latest.current = table;
  const video = useRef(null);
  const [status, setStatus] = useState({ state: "starting", message: "Starting the camera." });
  const [remark, setRemark] = useState("");

  useEffect(() => {
    const top = () => latest.current.stack[latest.current.stack.length - 1]?.kind;
    const take = (card) => setRemark(play(latest.current, card) ?? "");
    // Most games never use it, so its code comes only when it is asked for.
    const started = import("../photos/camera.js").then(({ CardCamera }) => {
      const camera = new CardCamera({
        video: video.current,
        url: `/api/v1/games/${table.link.game}/frames/`,
        fields: () => ({ drawing: top() === "draw" }),
        onStatus: setStatus,
        onCard({ card }) {
          if (top() === "unsure") latest.current.close();
          take(card);
        },
        onUnsure({ candidates, number }) {
          const answer = (card) => {
            camera.settle(number);
            take(card);
          };
          if (candidates.length) (top() === "unsure" ? latest.current.replace : latest.current.open)("unsure", { candidates, answer });
        },
      });
      camera.start();
      return camera;
    });
    started.catch(() => setStatus({ state: "failed", message: "The camera could not be loaded. Check the Wi-Fi, then reload the page." }));
    return () => void started.then((camera) => camera.stop(), () => {});
  }, []);

  return html`
    <section class="table-camera" aria-label="Camera" data-camera=${status.state}>
      <video ref=${video} aria-hidden="true"></video>
      <p class=${status.state === "failed" ? "bad" : ""} role="status">${(status.state === "watching" && remark) || status.message}</p>
    </section>`;
}

export function UnsureSheet({ candidates, answer }) {
  const { screen, stack, plays, close, replace } = useTable();
  // Under this sheet there may be a picker already, in which the card can be named.
  const none = () => (stack.length === 1 && plays(screen.active) && screen.next.step === "turn_up" ? replace("turn-up") : close());

  function pick(card) {
    close();
    answer(card);
  }

  return html`
    <${Sheet} title="Which card is that?" short actions=${html`<${Action} look="large" onClick=${none}>None of these<//>`}>
      <p class="muted">The camera is not sure. Tap the right one, or tilt the card away from the light and hold it still.</p>
      <${Faces} cards=${candidates} busy=${false} onPick=${pick} />
    <//>`;
}

export function NoCameraSheet() {
  const { pages, pending } = useTable();
  // Taps that wait are kept under this address, and would be left behind.
  const actions = pages.secure && !pending.length && html`<a class="button primary large" href=${pages.secure}>Switch to HTTPS</a>`;
  return html`
    <${Sheet} title="The camera needs HTTPS" short actions=${actions}>
      <p>A browser gives its live camera only to a page on HTTPS, or on the computer that runs the site.</p>
      <p>${pages.secure ? "This site has such an address. You keep your seat, and the next page explains the warning that your browser will show." : "Use the camera of that computer, or take a photo when you name a card."}</p>
    <//>`;
}
