// Saying which card it is: by its face, by type-ahead, by photo, or by typing it in.
// `onPick` gets a list of {name, family, type, naming}, where `naming` is the part of a command that names the card.

import { Icon, html, useEffect, useRef, useState } from "../../js/preact.js";
import { useAnswer, useTable } from "../context.js";
import { FittedName } from "../faces.js";
import { classes } from "../wording.js";
import { PhotoButton, PhotoResult } from "./photo.js";
import { Action, Sheet } from "./sheet.js";
import { TypedCard, nameless } from "./typed.js";

const FAMILIES = ["character", "item", "power", "combat", "location", "disaster"];

export const byKind = (one, other) => FAMILIES.indexOf(one.family) - FAMILIES.indexOf(other.family);
export const picked = (card) => ({ ...card, naming: { card: card.id } });

/** `several` keeps it open for the next card. `unseen` offers the setup's cards before anything is typed. */
export function Picker({ title, families, drawing, several, unseen, typed = true, onPick, actions, children }) {
  const { link, camera } = useTable();
  const [text, setText] = useState("");
  const [photo, setPhoto] = useState(null);
  const [typing, setTyping] = useState(false);
  const asking = Boolean(text.trim() || unseen);
  const suggest = () => (asking ? link.suggest(text, { types: families, drawing }) : []);
  const { answer: cards = [], error, waiting } = useAnswer(suggest, [text]);
  const keyboard = !unseen || matchMedia("(pointer: fine)").matches;

  function pick(choices) {
    setText("");
    setPhoto(null);
    setTyping(false);
    onPick(choices);
  }

  const taker = useRef();
  taker.current = (card) => (families && !families.includes(card.family) ? `${card.name} is a ${card.type}, which does not belong here.` : pick([picked(card)]));
  useEffect(() => {
    camera.takers.push(taker);
    return () => camera.takers.splice(camera.takers.indexOf(taker), 1);
  }, []);

  // Enter may come before the answer to the last letter.
  async function submit(event) {
    event.preventDefault();
    const [first] = waiting ? await Promise.resolve(suggest()).catch(() => []) : cards;
    if (first && (text.trim() || first.expected)) pick([picked(first)]);
  }

  function type({ target }) {
    setText(target.value);
    setPhoto(null);
    setTyping(false);
  }

  const above = html`
    <form class="cluster" onSubmit=${submit} role="search">
      <div class="search grow">
        <${Icon} name="search" />
        <input type="search" aria-label="Card name" placeholder="Card name" value=${text} onInput=${type} maxlength="100"
          autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="go" data-focus=${keyboard ? "" : undefined} />
      </div>
      <${PhotoButton} onPhoto=${setPhoto} />
    </form>`;
  const dealt = unseen && !waiting && !text.trim() && cards.length > 0 && !cards[0].expected;
  return html`
    <${Sheet} title=${title} above=${above} actions=${actions}>
      ${photo && html`<${PhotoResult} key=${photo.lastModified + photo.name} photo=${photo} several=${several} onPick=${(found) => pick(found.map(picked))} />`}
      ${typing && html`<${TypedCard} name=${text} families=${families} onPick=${(card) => pick([card])} />`}
      ${!photo && !typing && html`
        ${!text.trim() && children}
        ${error && html`<p class="notice warning">${error}</p>`}
        ${dealt && html`
          <div class="spread">
            <p class="small muted grow">Still unseen in this game</p>
            <${Action} look="small" icon="shuffle" title="For playing without the cards" onClick=${() => pick([picked(cards[Math.floor(Math.random() * cards.length)])])}>Pick at random<//>
          </div>
          <div class="unseen-faces" role="group" aria-label="Cards" aria-busy="false">
            ${[...cards].sort(byKind).map((card) => html`<${UnseenFace} key=${card.id} card=${card} onClick=${() => pick([picked(card)])} />`)}
          </div>`}
        ${!dealt && html`<${Faces} cards=${cards} busy=${waiting} onPick=${(card) => pick([picked(card)])} />`}
        <p class="muted" role="status">${!cards.length && !error && whyNone(text.trim(), waiting && asking)}</p>
        ${typed && html`
          <div class="cluster">
            ${(!families || families.includes("item")) && html`<${Action} look="small" icon="item" onClick=${() => pick([nameless])}>Nameless Item<//>`}
            <${Action} look="small" icon="edit" onClick=${() => setTyping(true)}>Type in a card<//>
          </div>`}`}
    <//>`;
}

function whyNone(text, looking) {
  if (looking) return "Looking…";
  return text ? "No card has a name like that." : "Type a few letters of its name, or take a photo.";
}

/** Small enough for a whole board's cards to be in sight at once. */
export function UnseenFace({ card, ...button }) {
  return html`
    <button type="button" class="face-tile type-${card.family}" data-card=${card.id} ...${button}>
      <span class="close-up"><img src=${card.thumbnail} alt="" draggable="false" /></span>
      <${FittedName} name=${card.name}><span class="sr-only">, ${card.type}</span><//>
    </button>`;
}

export function Faces({ cards, busy, onPick }) {
  // A tap on a face must not close a phone's keyboard, when there is another card to type.
  return html`
    <ul class="card-grid small suggestions" aria-label="Cards" aria-busy=${busy} onMouseDown=${(event) => event.preventDefault()}>
      ${cards.map((card) => html`
        <li key=${card.id}>
          <button type="button" class=${classes("card-tile", `type-${card.family}`, card.expected && "selected")} data-card=${card.id} onClick=${() => onPick(card)}>
            <span class="art"><img class="card-face" src=${card.thumbnail} alt="" width="326" height="470" loading="lazy" /><span class="kind"><${Icon} name=${card.family} /></span>${card.expected && html`<span class="ribbon">Expected</span>`}</span>
            <${FittedName} class="card-name" name=${card.name}><span class="sr-only">, ${card.type}, ${card.detail}</span><//>
          </button>
        </li>`)}
    </ul>`;
}
