// @ts-check
// The cards that could be played in a Scramble, and those that will be.

import { html } from "../../js/preact.js";
import { useTable } from "../context.js";
import { Face } from "../faces.js";
import { askedBy, legal, narrowed } from "../sheets/plays.js";
import { useCard } from "../sheets/reading.js";
import { Action, Part } from "../sheets/sheet.js";
import { capital, plural } from "../wording.js";
import { likelyUse } from "./draft.js";

const titleOf = (piece, play) => (play.half ? `${play.name} (${play.half})` : piece.name);

export function Cards({ draft, setDraft, ready, player }) {
  const { screen, link } = useTable();
  const planned = ["before", "after"].flatMap((when) => draft[when].map((step, index) => ({ when, step, index })));
  const chosen = (piece) => draft.after.some((step) => step.piece === piece.id) || draft.before.some((step) => step.piece === piece.id && step.do === "play");
  const sources = screen.all.filter((piece) => (piece.owner === player || screen.find(piece.id)) && !chosen(piece)).map((piece) => ready.piece(piece.id)).filter(Boolean);
  const usable = (play) => !play.peaceful && !play.aimless && legal(play.uses).length > 0;
  const offers = sources.flatMap((piece) => piece.plays.filter(usable).map((play) => ({ piece, play })));
  const wearable = sources.filter((piece) => piece.family === "power" && piece.zone === "stock" && legal(piece.bearers).length > 0);
  const add = (play) => {
    const when = play.heals ? "after" : "before";
    setDraft({ ...draft, [when]: [...draft[when], likelyUse(draft, play)] });
  };

  const row = (piece, title, words, onClick) => html`
    <button type="button" class="piece-row" onClick=${onClick}>
      <${Face} piece=${piece} face=${link.face} shape="thumb" /><span class="grow"><strong class="truncate">${title}</strong><small>${words}</small></span>
    </button>`;
  return html`
    ${planned.length > 0 && html`<${Part} title="Will be played">${planned.map((each) => html`<${Planned} ...${{ ...each, draft, setDraft, ready }} />`)}<//>`}
    ${offers.length + wearable.length > 0 && html`
      <section class="part" aria-label="Could be played">
        <div class="piece-rows playable ${offers.length + wearable.length > 8 ? "many" : ""}">
          ${offers.map(({ piece, play }) => row(piece, titleOf(piece, play), html`<${PlayWords} piece=${piece} play=${play} />`, () => add(play)))}
          ${wearable.map((piece) => row(piece, `Equip ${piece.name}`, html`<${PlayWords} piece=${piece} play=${{}} />`, () => add({ uses: piece.bearers })))}
        </div>
      </section>`}`;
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
  const title = play ? titleOf(piece, play) : `${{ attach: "Equip", transform: "Change the form of" }[step.do] ?? "Play"} ${piece.name}`;
  return html`
    <div class="planned">
      <${Face} piece=${piece} face=${link.face} shape="thumb" />
      <div class="grow stack tight">
        <p><strong>${title}</strong><span class="helptext">${when === "after" && "After the blow. "}<${PlayWords} piece=${piece} play=${play || {}} /></span></p>
        ${askedBy(uses).map(({ field, words, ids }) => html`
          <select aria-label="${title}: ${words}" value=${step[field] ?? (field === "target" ? step.on : undefined)} onChange=${({ target }) => aim(field, target.value)}>
            ${screen.some(ids).map(({ id, name }) => html`<option value=${id}>${words} ${name}</option>`)}
          </select>`)}
      </div>
      <${Action} look="quiet square" icon="close" aria-label="Leave out ${title}" onClick=${() => change()} />
    </div>`;
}
