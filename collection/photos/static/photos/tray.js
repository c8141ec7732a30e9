// The tray: every photo that was sent, from waiting to added.
import { Icon, html, render, useEffect, useMemo, useReducer, useRef, useState } from "../js/preact.js";
import { announce, toast } from "../js/toasts.js";
import { ask, complain, counted, isBusy, keepLooking } from "./api.js";
import { AddWords, Filing, destination, isBinder, useFiling } from "./filing.js";
import { Chooser, Sending } from "./sending.js";
import { Tile, standing } from "./tile.js";
import { Uploads } from "./uploads.js";

const WATCHED = 40; // The worker goes oldest first, so only the oldest busy photos can have news.
const sum = (photos, count) => photos.reduce((total, photo) => total + photo.counts[count], 0);

/** Photos by id. An id with null is a photo that has gone. */
function merged(photos, news) {
  const all = new Map(photos);
  for (const [id, photo] of news) photo ? all.set(id, photo) : all.delete(id);
  return all;
}

function usePhotos() {
  const [byId, merge] = useReducer(merged, null);
  const photos = [...(byId?.values() ?? [])].sort((one, other) => one.id - other.id);
  const busy = useRef();
  busy.current = photos.filter(isBusy).slice(0, WATCHED);

  async function loadAll() {
    for (let page = 1, more = true; more; page++) {
      const { results, next } = await ask("GET", `?page=${page}`);
      merge(results.map((photo) => [photo.id, photo]));
      more = next;
    }
  }

  async function watch() {
    const ids = busy.current.map((photo) => photo.id);
    if (!ids.length || document.hidden) return;
    const { results } = await ask("GET", `?${new URLSearchParams(ids.map((id) => ["id", id]))}`);
    merge(ids.map((id) => [id, results.find((photo) => photo.id === id)]));
    const read = results.filter((photo) => !isBusy(photo));
    if (read.length) announce(read.map((photo) => `${photo.name}: ${standing(photo)[1]}.`).join(" "));
  }

  useEffect(() => {
    loadAll().catch(complain);
    // Coming back from a review, by the Back button or from another tab.
    document.addEventListener("visibilitychange", () => document.hidden || loadAll().catch(() => {}));
    return keepLooking(watch, 700);
  }, []);
  return [byId && photos, merge];
}

/** The job that builds the index, while there is one. Opening this page starts it, ahead of the first photo. */
function useLearning() {
  const [job, setJob] = useState(null);
  useEffect(() => void ask("POST", "prepare/").then(setJob, () => {}), []);
  const isOver = !job || job.finished;
  useEffect(() => (isOver ? undefined : keepLooking(() => ask("GET", `../jobs/${job.id}/`).then(setJob), 700)), [isOver]);
  return isOver ? null : job;
}

function useActions(merge, filing) {
  const [batch, setBatch] = useState(null);

  /** One request a photo, in order, so that binder pages follow each other. Stops at a refusal. */
  async function each(photos, title, request) {
    const done = [];
    for (const photo of photos) {
      setBatch({ title, done: done.length, total: photos.length });
      try {
        merge([[photo.id, await request(photo.id)]]);
        done.push(photo);
      } catch (error) {
        toast(`${photo.name}: ${error.message}`, "error");
        break;
      }
    }
    setBatch(null);
    return done;
  }

  const actions = {
    read: (photos) => each(photos, "Asking again", (id) => ask("POST", `${id}/read/`)),
    async add(photos) {
      const done = await each(photos, "Adding", (id) => ask("POST", `${id}/confirm/`, filing));
      const undo = { label: "Undo", run: () => actions.undo(done) };
      if (done.length) toast(`Added ${counted(sum(done, "due"), "card")}${destination(filing)}.`, "success", undo);
    },
    async undo(photos) {
      const done = await each(photos, "Undoing", (id) => ask("POST", `${id}/undo/`));
      if (done.length) toast(`Took back the cards of ${counted(done.length, "photo")}.`);
    },
    remove(photos) {
      const what = photos.length > 1 ? counted(photos.length, "photo") : photos[0].name;
      const kept = sum(photos, "added") ? " The cards you added stay in your collection, with their scans." : "";
      if (photos.every((photo) => !photo.can_retry) || confirm(`Delete ${what}?${kept}`)) {
        each(photos, "Deleting", (id) => ask("DELETE", `${id}/`));
      }
    },
  };
  return [actions, batch];
}

function Working({ title, done, total }) {
  return html`<section class="panel stack tight">
    <b>${title}</b><progress aria-label=${title} max=${total || 1} value=${done}></progress>
  </section>`;
}

function Tray() {
  const [photos, merge] = usePhotos();
  const [filing, changeFiling] = useFiling();
  const [actions, batch] = useActions(merge, filing);
  const redraw = useReducer((count) => count + 1, 0)[1];
  const arrive = (photo, wasSentBefore, file) => {
    merge([[photo.id, photo]]);
    const open = { label: "Show", run: () => window.open(photo.url) };
    if (wasSentBefore) toast(`You have sent ${file.name} before, so it was not taken twice.`, "warning", open);
  };
  const uploads = useMemo(() => new Uploads(redraw, arrive), []);
  const preparing = useLearning();

  const having = (test) => photos?.filter(test) ?? [];
  const open = having((photo) => photo.progress !== "added");
  const added = having((photo) => photo.progress === "added").reverse();
  const sure = having((photo) => photo.progress === "sure");
  // A binder's pages follow the photos, so none is added past one that is not ready.
  const unready = isBinder(filing) && open.find((photo) => photo.progress === "review" || isBusy(photo));
  const ready = sure.filter((photo) => !unready || photo.id < unready.id);
  const jobs = having(isBusy).map((photo) => photo.job);
  const learning = preparing ?? jobs.find((job) => job.done < job.total);
  const holdUp = jobs.find((job) => job.state === "waiting" && job.message)?.message;
  // Leaving the page would stop the uploads.
  const target = uploads.waiting.length ? "_blank" : undefined;
  const tiles = (some) => html`<ul class="photo-tiles">
    ${some.map((photo) => html`<${Tile} key=${photo.id} photo=${photo} actions=${actions} locked=${!!batch} target=${target} />`)}
  </ul>`;

  return html`
    <${Chooser} uploads=${uploads} isFirst=${photos?.length === 0 && !uploads.list.length} />
    <${Sending} uploads=${uploads} />
    ${learning && html`<${Working} title="Learning the cards’ faces. This is done once." done=${learning.done} total=${learning.total} />`}
    ${holdUp && html`<p class="notice warning">${holdUp}</p>`}
    ${open.length > 0 && html`<section class="stack" aria-labelledby="to-add">
      <div class="spread">
        <h2 id="to-add">To add</h2>
        ${jobs.length > 0 && html`<span class="muted"><span class="spinner"></span> ${counted(jobs.length, "photo")} to read</span>`}
      </div>
      ${sure.length > 0 && html`<${Filing} filing=${filing} change=${changeFiling} />`}
      ${ready.length < sure.length && !isBusy(unready) && html`<p class="notice">
        Pages go into a binder in order. Check <a href=${unready.url} target=${target}>${unready.name}</a> to add the ones after it.
      </p>`}
      ${tiles(open)}
      ${batch?.total > 1 && html`<div class="action-bar"><${Working} ...${batch} /></div>`}
      ${ready.length > 1 && !batch && html`<div class="action-bar photos-bar">
        <button class="button primary large" onClick=${() => actions.add(ready)}>
          <${Icon} name="check" /><${AddWords} cards="${sum(ready, "due")} sure cards" filing=${filing} />
        </button>
      </div>`}
    </section>`}
    ${added.length > 0 && html`<section class="stack" aria-labelledby="added">
      <div class="spread">
        <h2 id="added">Added</h2>
        <button class="button quiet" disabled=${!!batch} onClick=${() => actions.remove(added)}>Clear these photos</button>
      </div>
      <p class="muted">${counted(sum(added, "added"), "card")} went into <a href="/collection/">your collection</a>.</p>
      ${tiles(added)}
    </section>`}`;
}

render(html`<${Tray} />`, document.getElementById("tray"));
