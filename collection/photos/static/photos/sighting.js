// One card of a photo: its crop beside its match, and the sheet for naming it.
import { Icon, html, useEffect, useRef } from "../js/preact.js";
import { typeahead } from "../js/typeahead.js";
import { choices } from "./api.js";

function verdict({ added, due, card, reviewed, sure }) {
  if (added) return ["info", "Added"];
  if (due) return ["good", sure && !reviewed ? "Sure" : "Checked"];
  if (reviewed) return ["accent", "Left out"];
  return card ? ["warn", "Is this it?"] : ["bad", "Not known"];
}

export const toneOf = (sighting) => verdict(sighting)[0];

function Face({ card }) {
  if (card?.face_url) return html`<img class="card-face" src=${card.face_url} alt="" loading="lazy" />`;
  return html`<span class="card-face ${card ? "" : "back unknown"}" aria-hidden="true">${card?.name ?? "?"}</span>`;
}

function Candidates({ sighting, edit }) {
  if (!sighting.candidates.length) return null;
  return html`<ul class="candidates" aria-label="The closest cards">
    ${sighting.candidates.map((card) => html`<li>
      <button class="card-tile" onClick=${() => edit({ card: card.id })}>
        <${Face} card=${card} /><span class="card-name">${card.name}</span>
      </button>
    </li>`)}
  </ul>`;
}

export function Pair({ sighting, number, edit, onOpen }) {
  const { card, added } = sighting;
  const [tone, words] = verdict(sighting);
  const pictures = html`<img class="card-face" src=${sighting.crop_url} alt="Card ${number} in your photo" /><${Face} card=${card} />`;
  return html`<li class="panel pair tone-${tone}">
    <div class="spread"><span class="token">${number}</span><span class="chip tone-${tone}">${words}</span></div>
    ${added
      ? html`<div class="faces">${pictures}</div><b class="pair-name">${card?.name}</b>`
      : html`
        <button class="faces" aria-label="Change card ${number}" onClick=${onOpen}>${pictures}</button>
        ${card && html`<label class="check pair-name">
          <input type="checkbox" checked=${sighting.ticked} onChange=${({ target }) => edit({ ticked: target.checked })} />
          <b>${card.name}</b>
        </label>`}
        ${!sighting.due && html`<button class="button ${card ? "" : "sunny"}" onClick=${onOpen}>
          ${card ? "Another" : "Name it"}<span class="sr-only">: card ${number}</span>
        </button>`}`}
  </li>`;
}

function NewCard({ make }) {
  const submit = (event) => {
    event.preventDefault();
    make(Object.fromEntries(new FormData(event.target)));
  };
  return html`<details>
    <summary>It is not in the list: make a new card</summary>
    <form class="stack tight" onSubmit=${submit}>
      <p class="muted small">This crop becomes its picture, so turn it upright first. It is recognised from then on.</p>
      <div class="filing">
        <label class="field">Name<input name="name" required maxlength="200" autocomplete="off" /></label>
        <label class="field">Type<select name="type">${choices.types.map((type) => html`<option>${type}</option>`)}</select></label>
      </div>
      <button class="button primary">Make the card</button>
    </form>
  </details>`;
}

export function Naming({ sighting, number, error, actions, onClose }) {
  const [sheet, search] = [useRef(), useRef()];
  const finish = (action) => async (...values) => (await action(sighting, ...values)) && sheet.current?.close();
  const choose = finish(actions.edit);
  useEffect(() => {
    sheet.current.showModal();
    typeahead(search.current);
    search.current.addEventListener("typeahead:pick", ({ detail }) => choose({ card: detail.id }));
  }, []);
  return html`<dialog ref=${sheet} class="naming" aria-labelledby="naming" onClose=${onClose}>
    <div class="dialog-head">
      <h2 id="naming">Which card is number ${number}?</h2>
      <button class="button quiet square" data-close aria-label="Close"><${Icon} name="close" /></button>
    </div>
    <div class="stack">
      ${error && html`<p class="notice error" role="alert">${error}</p>`}
      <div class="typeahead">
        <input ref=${search} autofocus=${!sighting.candidates.length} data-typeahead="/api/v1/catalogue/suggestions/"
          aria-label="Search by name" placeholder="Search by name" />
      </div>
      <div class="naming-crop">
        <img class="card-face" src=${sighting.crop_url} alt="Card ${number} in your photo" />
        <div class="stack tight">
          <button class="button" onClick=${() => actions.edit(sighting, { turn: 2 })}><${Icon} name="swap" />Turn over</button>
          <button class="button" onClick=${() => actions.edit(sighting, { turn: 1 })}><${Icon} name="redo" />Turn right</button>
          <button class="button" onClick=${() => choose({ ticked: false })}>Leave it out</button>
          <button class="button danger" onClick=${() => finish(actions.remove)()}><${Icon} name="trash" />Not a card</button>
        </div>
      </div>
      ${sighting.candidates.length > 0 && html`<h3>The closest cards</h3>`}
      <${Candidates} sighting=${sighting} edit=${choose} />
      <${NewCard} make=${finish(actions.make)} />
    </div>
  </dialog>`;
}
