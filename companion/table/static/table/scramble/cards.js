// @ts-check
// The cards that could be played in a Scramble, and those that will be.

import { html } from "../../js/preact.js";
import { useTable } from "../context.js";
import { Face } from "../faces.js";
import { askedBy, narrowed } from "../sheets/plays.js";
import { useCard } from "../sheets/reading.js";
import { Action, Part } from "../sheets/sheet.js";
import { capital, plural } from "../wording.js";

const titleOf = (piece, play) => (play.half ? `${play.name} (${play.half})` : piece.name);

export function Cards({ draft, setDraft, ready, offers }) {
  const { link } = useTable();
  const planned = ["before", "after"].flatMap((when) => draft[when].map((step, index) => ({ when, step, index })));
  const chosen = (offer) => planned.some(({ step }) => step.piece === offer.piece && step.do === offer.command.do);
  const shown = offers.filter((offer) => ready.piece(offer.piece) && !chosen(offer));
  const add = ({ when, command }) => setDraft({ ...draft, [when]: [...draft[when], command] });

  function row(offer) {
    const piece = ready.piece(offer.piece);
    const play = piece.plays[offer.play];
    return html`
      <button type="button" class="piece-row" onClick=${() => add(offer)}>
        <${Face} piece=${piece} face=${link.face} shape="thumb" />
        <span class="grow"><strong class="truncate">${play ? titleOf(piece, play) : `Equip ${piece.name}`}</strong><small><${PlayWords} piece=${piece} play=${play ?? {}} /></small></span>
      </button>`;
  }

  return html`
    ${planned.length > 0 && html`<${Part} title="Will be played">${planned.map((each) => html`<${Planned} ...${{ ...each, draft, setDraft, ready }} />`)}<//>`}
    ${shown.length > 0 && html`
      <section class="part" aria-label="Could be played"><div class="piece-rows playable ${shown.length > 8 ? "many" : ""}">${shown.map(row)}</div></section>`}`;
}

function PlayWords({ piece, play }) {
  const { card } = useCard(piece.card);
  const unread = piece.automation !== "full" && card?.reading.text;
  const words = [capital(play.words || card?.reading.lines.join(". ") || ""), play.points && `Costs ${plural(play.points, "point")}`, unread && `“${unread}”`];
  return words.filter(Boolean).join(" · ");
}

function Planned({ when, step, index, draft, setDraft, ready }) {
  const { screen, link } = useTable();
  const piece = screen.piece(step.piece);
  const change = (...steps) => setDraft({ ...draft, [when]: draft[when].flatMap((each, at) => (at === index ? steps : [each])) });
  if (!piece) return html`<${Action} look="small" icon="close" onClick=${() => change()}>Leave out a card that has gone<//>`;
  const play = step.do === "play" && [...piece.plays, ...(ready.piece(piece.id)?.plays ?? [])].find(({ uses }) => uses.some(({ command }) => command.way === step.way));
  const uses = play ? play.uses : step.do === "attach" ? piece.bearers : [];
  // Of the uses with the new answer, the one that changes least else.
  const alike = ({ command }) => Object.keys(command).filter((field) => command[field] === step[field]).length;
  const aim = (field, id) => change(narrowed(uses, field, id).sort((one, other) => alike(other) - alike(one))[0].command);
  // A use leaves out what makes no difference to it, such as who plays a card at the threat.
  const answerTo = (field) => step[field] ?? (field === "target" ? step.on : undefined);
  const title = play ? titleOf(piece, play) : `${{ attach: "Equip", transform: "Change the form of" }[step.do] ?? "Play"} ${piece.name}`;
  return html`
    <div class="planned">
      <${Face} piece=${piece} face=${link.face} shape="thumb" />
      <div class="grow stack tight">
        <p><strong>${title}</strong><span class="helptext">${when === "after" && "After the blow. "}<${PlayWords} piece=${piece} play=${play || {}} /></span></p>
        ${askedBy(uses).filter(({ field, ids }) => ids.includes(answerTo(field))).map(({ field, words, ids }) => html`
          <select aria-label="${title}: ${words}" value=${answerTo(field)} onChange=${({ target }) => aim(field, target.value)}>
            ${screen.some(ids).map(({ id, name }) => html`<option value=${id}>${words} ${name}</option>`)}
          </select>`)}
      </div>
      <${Action} look="quiet square" icon="close" aria-label="Leave out ${title}" onClick=${() => change()} />
    </div>`;
}
