// The cards that could be played in a Scramble, and those that will be.

import { html } from "../../js/preact.js";
import { useTable } from "../context.js";
import { Face } from "../faces.js";
import { askedBy } from "../sheets/plays.js";
import { useCard } from "../sheets/reading.js";
import { Action, Part } from "../sheets/sheet.js";
import { capital, plural } from "../wording.js";
import { likelyPlay } from "./draft.js";

const titleOf = (piece, play) => (play.half ? `${play.name} (${play.half})` : piece.name);

export function Cards({ draft, setDraft, ready, player }) {
  const { screen, link } = useTable();
  const planned = ["before", "after"].flatMap((when) => draft[when].map((step, index) => ({ when, step, index })));
  const late = (piece) => draft.after.some((step) => step.piece === piece.id);
  const usable = (play) => !play.spent && !play.peaceful && askedBy(play).every(({ ids }) => ids.length);
  const sources = screen.all.filter((piece) => (piece.owner === player || screen.find(piece.id)) && !late(piece));
  const chosen = (piece) => draft.before.some((step) => step.piece === piece.id && step.do === "play");
  const offers = sources.filter((piece) => !chosen(piece)).flatMap((piece) => (ready.piece(piece.id)?.plays ?? []).filter(usable).map((play) => ({ piece, play })));
  const wearable = sources.filter((piece) => piece.family === "power" && ready.piece(piece.id)?.zone === "stock" && piece.bearers?.some((bearer) => !bearer.lacks));
  const add = (step, when = "before") => setDraft({ ...draft, [when]: [...draft[when], step] });

  function equip(piece) {
    const able = piece.bearers.filter((bearer) => !bearer.lacks).map((bearer) => bearer.piece);
    add({ do: "attach", piece: piece.id, to: able.find((id) => id === draft.fronts[0].victim) ?? able[0] });
  }

  const row = (piece, title, words, onClick) => html`
    <button type="button" class="piece-row" onClick=${onClick}>
      <${Face} piece=${piece} face=${link.face} shape="thumb" /><span class="grow"><strong class="truncate">${title}</strong><small>${words}</small></span>
    </button>`;
  return html`
    ${planned.length > 0 && html`<${Part} title="Will be played">${planned.map((each) => html`<${Planned} ...${{ ...each, draft, setDraft, ready }} />`)}<//>`}
    ${offers.length + wearable.length > 0 && html`
      <section class="part" aria-label="Could be played">
        <div class="piece-rows playable ${offers.length + wearable.length > 8 ? "many" : ""}">
          ${offers.map(({ piece, play }) => row(piece, titleOf(piece, play), html`<${PlayWords} piece=${piece} play=${play} />`, () => add(likelyPlay(draft, piece, play), play.heals ? "after" : "before")))}
          ${wearable.map((piece) => row(piece, `Equip ${piece.name}`, html`<${PlayWords} piece=${piece} play=${{}} />`, () => equip(piece)))}
        </div>
      </section>`}`;
}

function PlayWords({ piece, play }) {
  const { card } = useCard(piece.card);
  const unread = piece.automation !== "full" && card?.definition.text;
  const words = [capital(play.words || card?.plain_words.join(". ") || ""), play.points && `Costs ${plural(play.points, "point")}`, unread && `“${unread}”`];
  return words.filter(Boolean).join(" · ");
}

function Planned({ when, step, index, draft, setDraft, ready }) {
  const { screen, link } = useTable();
  const piece = screen.piece(step.piece);
  const change = (...steps) => setDraft({ ...draft, [when]: draft[when].flatMap((each, at) => (at === index ? steps : [each])) });
  if (!piece) return html`<${Action} look="small" icon="close" onClick=${() => change()}>Leave out a card that has gone<//>`;
  const play = step.do === "play" && [...piece.plays, ...(ready.piece(piece.id)?.plays ?? [])].find((each) => each.way === step.way);
  const asked = play ? askedBy(play) : step.do === "attach" ? [{ field: "to", words: "On", ids: (piece.bearers ?? []).map((bearer) => bearer.piece) }] : [];
  const title = play ? titleOf(piece, play) : `${{ attach: "Equip", transform: "Change the form of" }[step.do] ?? "Play"} ${piece.name}`;
  return html`
    <div class="planned">
      <${Face} piece=${piece} face=${link.face} shape="thumb" />
      <div class="grow stack tight">
        <p><strong>${title}</strong><span class="helptext">${when === "after" && "After the blow. "}<${PlayWords} piece=${piece} play=${play || {}} /></span></p>
        ${asked.filter(({ ids }) => ids.length > 1).map(({ field, words, ids }) => html`
          <select aria-label="${title}: ${words}" value=${step[field] ?? (field === "target" ? step.on : undefined)} onChange=${({ target }) => change({ ...step, [field]: target.value })}>
            ${screen.some(ids).map(({ id, name }) => html`<option value=${id}>${words} ${name}</option>`)}
          </select>`)}
      </div>
      <${Action} look="quiet square" icon="close" aria-label="Leave out ${title}" onClick=${() => change()} />
    </div>`;
}
