// What a card says: its effects in plain words, its mark, the text left to the table, and its questions.

import { Icon, html, useState } from "../../js/preact.js";
import { useAnswer, useTable } from "../context.js";
import { Face, isTyped } from "../faces.js";
import { capital } from "../wording.js";
import { Part, Sheet } from "./sheet.js";

const MARKS = {
  full: ["tone-good", "check", "Full", "The app works it all out."],
  partial: ["tone-warn", "info", "Partial", "Some of its text is for the table to apply."],
  reminder: ["tone-info", "eye", "Reminder", "Its text is for the table to apply."],
};
const known = new Map();

/** A card's definition and words, once they have come. What is idle in them depends on the cards that are in the game. */
export function useCard(id) {
  const { link, screen } = useTable();
  const among = screen.all.length;
  const { error } = useAnswer(async () => known.get(id)?.among === among || known.set(id, { ...(await link.card(id)), among }), [id, among]);
  return { card: known.get(id), error };
}

export function Mark({ automation }) {
  const [tone, icon, word, meaning] = MARKS[automation];
  return html`<span class="chip ${tone}" title=${meaning}><${Icon} name=${icon} />${word}</span>`;
}

/** `brief` leaves out the printed text of a card that nobody needs to read. */
export function Words({ id, brief = false }) {
  const { card, error } = useCard(id);
  if (!card) return error ? html`<p class="muted small">Its text could not be fetched: read the card itself.</p>` : null;
  const { text: printed, note, automation = "reminder" } = card.definition;
  const { lines, text, idle_lines: idleLines, idle_text: idleText } = card.reading;
  const unread = automation !== "full";
  const list = (some) => some.length > 0 && html`<ul class="plain-words">${some.map((line) => html`<li>${line}</li>`)}</ul>`;
  return html`
    ${list(lines)}
    ${unread && (text || note) && html`
      <div class="notice warning reminder">
        <p class="eyebrow"><${Icon} name="eye" /> ${MARKS[automation][3]}</p>
        ${text && html`<p class="printed">${text}</p>`}${note && html`<p class="small muted">${note}</p>`}
      </div>`}
    ${!brief && idleLines.length > 0 && html`<details><summary>What does not matter just now</summary>${list(idleLines)}</details>`}
    ${!brief && printed && (!unread || idleText) && html`<details><summary>As printed</summary><p class="printed">${printed}</p></details>`}`;
}

/** What the app cannot know. A tick shows at once, while it is still on its way. */
export function Questions({ piece }) {
  const { pending, may, send } = useTable();
  const ticked = ({ words, yes }) => pending.filter(({ command }) => command.piece === piece.id && command.question === words).pop()?.command.yes ?? yes;
  return piece.questions.map((question) => html`
    <label class="choice question" key=${question.words}>
      <input type="checkbox" checked=${ticked(question)} disabled=${!may(piece, "play")}
        onChange=${({ target }) => send({ do: "answer", piece: piece.id, question: question.words, yes: target.checked }, question.words)} />
      <span>${capital(question.words)}</span>
    </label>`);
}

/** C4: other cards' text that the app does not work out, and its tick boxes, at the moment that they may matter. */
export function Reminders({ pieces }) {
  const matter = pieces.filter((piece) => piece.questions.length || (piece.zone !== "stock" && piece.automation !== "full"));
  return matter.length > 0 && html`
    <${Part} title="Other cards also say">
      ${matter.map((piece) => html`<div key=${piece.id} class="stack tight"><strong>${piece.name}</strong><${Words} id=${piece.card} brief /><${Questions} piece=${piece} /></div>`)}
    <//>`;
}

/** The face, which a tap enlarges, with `children` beside it. */
export function CardHead({ piece, children }) {
  const { link } = useTable();
  const [large, setLarge] = useState(false);
  return html`
    <div class="card-head ${large ? "large" : ""}">
      <button type="button" class="card-tile" aria-label="Enlarge ${piece.name}" aria-expanded=${large} disabled=${isTyped(piece)} onClick=${() => setLarge(!large)}>
        <${Face} piece=${piece} face=${link.face} large />
      </button>
      <div class="stack tight">${children}</div>
    </div>`;
}

/** A card that was looked up, in the game or not. */
export function CardSheet({ found }) {
  const { link } = useTable();
  const { card } = useCard(found.id);
  return html`
    <${Sheet} title=${found.name} tone="type-${found.family}">
      <div class="whole-card"><${Face} piece=${{ ...found, card: found.id }} face=${link.face} large /></div>
      <div class="cluster"><span class="chip type-${found.family}">${found.type}</span>${card && html`<${Mark} automation=${card.definition.automation ?? "reminder"} />`}</div>
      <${Words} id=${found.id} />
    <//>`;
}
