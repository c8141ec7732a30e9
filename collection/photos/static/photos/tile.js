// One photo in the tray, with the next thing to do about it.
import { Icon, html } from "../js/preact.js";
import { counted, isBusy } from "./api.js";

export function standing({ progress, counts, repeats }) {
  if (progress === "review" && repeats) return ["warn", "Seen before?"];
  return {
    waiting: ["info", "Waiting"],
    reading: ["info", "Reading"],
    failed: ["bad", "Failed"],
    empty: ["warn", "No cards found"],
    review: ["warn", counts.doubtful ? `${counts.doubtful} of ${counts.seen} to check` : "None ticked"],
    sure: ["good", counted(counts.due, "card")],
    added: ["good", `${counts.added} added`],
  }[progress];
}

export function Tile({ photo, actions, locked, target }) {
  const [tone, words] = standing(photo);
  const button = (label, act, kind = "") =>
    html`<button class="button grow ${kind}" disabled=${locked} onClick=${() => act([photo])}>
      ${label}<span class="sr-only"> ${photo.name}</span>
    </button>`;
  const next = {
    sure: () => button(`Add ${photo.counts.due}`, actions.add, "primary"),
    added: () => button("Undo", actions.undo),
    failed: () => photo.can_retry && button("Try again", actions.read),
    review: () => html`<a class="button sunny grow" href=${photo.url} target=${target}>Check<span class="sr-only"> ${photo.name}</span></a>`,
    empty: () => html`<a class="button grow" href=${photo.url} target=${target}>Outline<span class="sr-only"> ${photo.name}</span></a>`,
  }[photo.progress];
  return html`<li class="panel flush photo-tile">
    <a href=${photo.url} target=${target}>
      ${photo.thumbnail_url
        ? html`<img src=${photo.thumbnail_url} alt="" loading="lazy" />`
        : html`<span class="blank"><${Icon} name=${isBusy(photo) ? "image" : "warning"} /></span>`}
      <span class="chip tone-${tone}">${photo.progress === "reading" && html`<span class="spinner"></span>`}${words}</span>
      <span class="truncate small">${photo.name}</span>
    </a>
    ${photo.error && html`<p class="bad small">${photo.error}</p>`}
    <div class="photo-actions">
      ${next?.()}
      <button class="button quiet square" aria-label="Delete ${photo.name}" disabled=${locked} onClick=${() => actions.remove([photo])}>
        <${Icon} name="trash" />
      </button>
    </div>
  </li>`;
}
