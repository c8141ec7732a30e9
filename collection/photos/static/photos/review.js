// Reviewing one photo. Every change is saved as it is made.
import { Icon, html, render, useEffect, useRef, useState } from "../js/preact.js";
import { announce, toast } from "../js/toasts.js";
import { ask, complain, counted, isBusy, keepLooking } from "./api.js";
import { AddWords, Filing, destination, useFiling } from "./filing.js";
import { OutlinedPhoto } from "./outlines.js";
import { Pockets, usePockets } from "./pockets.js";
import { Naming, Pair } from "./sighting.js";

const root = document.getElementById("review");

/** The photo, and `request`, whose calls go out in turn: a tick is saved before the Add that follows it. */
function usePhoto() {
  const [photo, setPhoto] = useState(null);
  const last = useRef(Promise.resolve());
  function request(method, path, body) {
    const answer = last.current.then(() => ask(method, `${root.dataset.photo}/${path}`, body));
    last.current = answer.then(setPhoto, () => setPhoto((unchanged) => unchanged && { ...unchanged }));
    return answer;
  }
  const busy = photo && isBusy(photo);
  useEffect(() => void request("GET", "").catch(complain), []);
  useEffect(() => (busy ? keepLooking(() => request("GET", ""), 500) : undefined), [busy]);
  return [photo, request];
}

function Notices({ photo, readAgain }) {
  const { job, counts } = photo;
  return html`
    ${isBusy(photo) && html`<p class="notice" role="status"><span class="spinner"></span> ${job.message || "Looking at the photo"}</p>`}
    ${photo.progress === "failed" && html`<div class="notice error spread" role="alert">
      <span>${photo.error || "This photo has not been read."}</span>
      ${photo.can_retry && html`<button class="button" onClick=${readAgain}>Try again</button>`}
    </div>`}
    ${photo.repeats && !counts.added && html`<p class="notice warning">
      These look like the cards ${photo.repeats_url ? html`in <a href=${photo.repeats_url}>an earlier photo</a>` : "that you added from an earlier photo"}. Add them only if they are other copies.
    </p>`}
    ${photo.progress === "empty" && html`<p class="notice warning">
      No face-up card was found. Outline one by hand, or take the photo again from closer and with less glare.
    </p>`}`;
}

function Review() {
  const [photo, request] = usePhoto();
  const [filing, changeFiling] = useFiling();
  const [naming, setNaming] = useState(null);
  const [adding, setAdding] = useState(false);
  const { plan, isLoading, move } = usePockets(photo, filing);
  if (!photo) return html`<progress aria-label="Loading"></progress>`;

  const { counts, sightings } = photo;
  const named = sightings.find((sighting) => sighting.id === naming?.id);
  // A toast would lie behind the open sheet.
  const fail = (error) => (document.querySelector("dialog[open]") ? setNaming((open) => ({ ...open, error: error.message })) : complain(error));
  const attempt = (...call) => request(...call).catch(fail);
  const open = (sighting) => sighting.added || setNaming({ id: sighting.id });
  const readAgain = () => attempt("POST", "read/");
  const actions = {
    edit: ({ id }, change) => attempt("PATCH", `sightings/${id}/`, change),
    make: ({ id }, card) => attempt("POST", `sightings/${id}/card/`, card),
    remove: ({ id }) => attempt("DELETE", `sightings/${id}/`),
  };

  async function add() {
    setAdding(true);
    const after = await attempt("POST", "confirm/", { ...filing, pockets: plan?.pockets });
    setAdding(false);
    if (after) toast(`Added ${counted(after.counts.added - counts.added, "card")}${destination(filing)}.`, "success");
  }

  async function undo() {
    if (await attempt("POST", "undo/")) announce(`Took back ${counted(counts.added, "card")}.`);
  }

  return html`<div class="stack">
    <${Notices} photo=${photo} readAgain=${readAgain} />
    ${photo.preview_url && html`<div class="review">
      <div class="review-photo stack tight">
        <${OutlinedPhoto} photo=${photo} onOpen=${open} onDrawn=${(corners) => attempt("POST", "sightings/", { corners })} />
        ${(!counts.seen || sightings.some((sighting) => !sighting.card)) &&
        html`<button class="button quiet" disabled=${isBusy(photo)} onClick=${readAgain}><${Icon} name="refresh" />Look again</button>`}
      </div>
      <div class="stack">
        ${counts.seen > 0 && html`<h2>${counted(counts.seen, "card")}${counts.doubtful > 0 && html`, <span class="warn">${counts.doubtful} to check</span>`}</h2>`}
        <ol class="pairs">
          ${sightings.map((sighting, at) => html`<${Pair} key=${sighting.id} sighting=${sighting} number=${at + 1}
            edit=${(change) => actions.edit(sighting, change)} onOpen=${() => open(sighting)} />`)}
        </ol>
        ${counts.due > 0 && html`<${Filing} filing=${filing} change=${changeFiling} photo=${photo} plan=${plan} />`}
        ${plan && html`<${Pockets} plan=${plan} move=${move} photo=${photo} filing=${filing} />`}
      </div>
    </div>`}
    <div class="action-bar photos-bar">
      ${counts.added > 0 && html`<button class="button large" onClick=${undo}><${Icon} name="undo" />Undo</button>`}
      ${counts.due > 0
        ? html`<button class="button primary large" disabled=${adding || isLoading} onClick=${add}>
            <${Icon} name="check" /><${AddWords} cards=${counted(counts.due, "card")} filing=${filing} />
          </button>`
        : html`<a class="button large ${counts.added ? "primary" : ""}" href="next/">Next photo<${Icon} name="right" /></a>`}
    </div>
  </div>
  ${named && html`<${Naming} key=${named.id} sighting=${named} number=${sightings.indexOf(named) + 1} error=${naming.error}
    actions=${actions} onClose=${() => setNaming(null)} />`}`;
}

render(html`<${Review} />`, root);
