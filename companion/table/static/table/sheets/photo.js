// Naming cards by photo: a whole opening hand, or the card just turned up.

import { Icon, html, useEffect, useState } from "../../js/preact.js";
import { useAnswer, useTable } from "../context.js";
import { FittedName } from "../faces.js";
import { plural } from "../wording.js";
import { Action } from "./sheet.js";

export function PhotoButton({ onPhoto }) {
  function chosen({ target }) {
    if (target.files[0]) onPhoto(target.files[0]);
    target.value = "";
  }

  return html`<label class="button"><${Icon} name="camera" />Photo<input class="sr-only" type="file" accept="image/*" capture="environment" onChange=${chosen} /></label>`;
}

const optionsOf = ({ card, candidates }) => [...new Map([card, ...candidates].filter(Boolean).map((each) => [each.id, each])).values()];

export function PhotoResult({ photo, several, onPick }) {
  const { link } = useTable();
  const { answer: seen, error } = useAnswer(() => link.identify(photo), []);
  const [changed, setChanged] = useState({});
  const certain = !several && seen?.length === 1 && seen[0].sure;
  useEffect(() => {
    if (certain) onPick([seen[0].card]);
  }, [certain]);

  if (error) return html`<p class="notice error" role="alert">${error}</p>`;
  if (!seen || certain) return html`<p role="status"><span class="spinner"></span> Reading the photo. The first one can take a minute.</p>`;
  if (!seen.length) return html`<p class="notice warning" role="alert">No card was found in that photo. Take another from straight above, or type the name.</p>`;
  const choices = seen.map((each, index) => (index in changed ? changed[index] : each.sure ? each.card : null));
  const chosen = choices.filter(Boolean);
  const choose = (index, card) => (several ? setChanged({ ...changed, [index]: choices[index]?.id === card.id ? null : card }) : onPick([card]));
  return html`
    <p role="status">${plural(seen.length, "card")} in the photo. ${several ? "Tap one to tick it or leave it out." : "Tap the right one."}</p>
    <ul class="photographed plain">
      ${seen.map((each, index) => html`
        <li class=${each.sure ? "" : "unsure"}>
          ${!each.sure && html`<p class="small warn">Card ${index + 1} ${optionsOf(each).length ? "may be one of these:" : "is not known. Type its name afterwards."}</p>`}
          ${(each.sure ? [each.card] : optionsOf(each)).map((card) => html`
            <button type="button" class="card-tile type-${card.family}" aria-pressed=${several ? choices[index]?.id === card.id : undefined} onClick=${() => choose(index, card)}>
              <img class="card-face" src=${card.thumbnail} alt="" width="326" height="470" /><${FittedName} class="card-name" name=${card.name} />
            </button>`)}
        </li>`)}
    </ul>
    ${several && html`<${Action} look="primary large" disabled=${!chosen.length} onClick=${() => onPick(chosen)}>Add ${plural(chosen.length, "card")}<//>`}`;
}
