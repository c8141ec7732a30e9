// @ts-check
// Attaching a card, and playing one. The site lists every use of it as a ready command.

import { html, useState } from "../../js/preact.js";
import { useTable } from "../context.js";
import { capital, plural } from "../wording.js";
import { Action, Part, Portraits } from "./sheet.js";

const FIELDS = { to: "On", on: "On", target: "Aimed at", paying: "Paid with" };

export const legal = (uses) => uses.filter((use) => !use.lacks);

/** The fields in which these uses differ: for each, its question and the pieces that answer it. */
export function askedBy(uses) {
  const asked = Object.entries(FIELDS).map(([field, words]) => ({ field, words, ids: [...new Set(uses.map((use) => use.command[field]).filter(Boolean))] }));
  return asked.filter(({ ids }) => ids.length > 1);
}

/** The uses that have this answer, those that the rules allow first. */
export const narrowed = (uses, field, id) => [...legal(uses), ...uses.filter((use) => use.lacks)].filter((use) => use.command[field] === id);

const lacking = (uses, field) => (piece) => narrowed(uses, field, piece.id)[0].lacks && "Not qualified";

export function Bearers({ piece }) {
  const { screen, finish } = useTable();
  if (!piece.bearers.length) return null;
  const title = piece.bearer ? "Move it to" : ({ Item: "Carried by", Enhancement: "Bind it for good to" }[piece.type] ?? "Equip");
  return html`
    <${Part} title=${title}>
      <${Portraits} label="Attach to" pieces=${screen.some(piece.bearers.map((use) => use.command.to))} note=${lacking(piece.bearers, "to")}
        onPick=${(to) => finish(narrowed(piece.bearers, "to", to.id)[0].command, `${piece.name} on ${to.name}`)} />
    <//>`;
}

const playTitle = (piece, play) => (play.name ? play.name + (play.half ? ` (${play.half})` : "") : piece.family === "character" ? "Use the ability" : `Play ${piece.name}`);

export function Plays({ piece }) {
  return piece.plays.filter((play) => play.uses.length).map((play, index) => html`<${Play} key=${index} piece=${piece} play=${play} />`);
}

/** It asks one thing at a time, and the last answer plays the card. */
function Play({ piece, play }) {
  const { screen, finish } = useTable();
  const [answers, setAnswers] = useState([]);
  const left = answers.reduce((some, [field, id]) => narrowed(some, field, id), play.uses);
  const uses = left.length ? left : play.uses;
  const [question] = askedBy(uses);
  const title = playTitle(piece, play);
  const [first] = [...legal(uses), ...uses];

  function answer({ id }) {
    const fewer = narrowed(uses, question.field, id);
    if (askedBy(fewer).length) setAnswers([...answers, [question.field, id]]);
    else finish(fewer[0].command, title);
  }

  const settled = Object.keys(FIELDS).filter((field) => uses.every((use) => use.command[field] === first.command[field]));
  const given = screen.some(settled.map((field) => first.command[field])).filter((each) => each !== piece);
  return html`
    <section class="way-to-play" aria-label=${title}>
      <div class="spread">
        <p class="grow"><strong>${title}</strong>${play.words && html`<span class="helptext">${capital(play.words)}${play.points > 0 && ` · Costs ${plural(play.points, "point")}`}</span>`}</p>
        ${!question && html`<${Action} look=${play.aimless || first.lacks ? "" : "sunny"} icon="play" onClick=${() => finish(first.command, title)}>${play.aimless ? "Waste it" : "Play"}<//>`}
      </div>
      ${(play.aimless || first.lacks) && html`<p class="small warn">${first.lacks || "There is nothing to play it on now."}</p>`}
      ${given.length > 0 && html`<p class="small muted">With ${given.map((each) => each.name).join(", ")}</p>`}
      ${question && html`
        <p class="small muted">${question.words}:</p>
        <${Portraits} label=${question.words} pieces=${screen.some(question.ids)} onPick=${answer}
          note=${(each) => lacking(uses, question.field)(each) || (each.owner !== piece.owner && each.owner)} />`}
    </section>`;
}
