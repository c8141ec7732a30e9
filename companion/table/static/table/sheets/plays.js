// Attaching a card, and playing one.

import { html, useState } from "../../js/preact.js";
import { useTable } from "../context.js";
import { capital, plural } from "../wording.js";
import { Action, Part, Portraits } from "./sheet.js";

const lacking = (choices) => (piece) => choices.find((choice) => choice.piece === piece.id).lacks && "Not qualified";
const piecesOf = (screen, choices) => screen.some(choices.map((choice) => choice.piece));

export function Bearers({ piece }) {
  const { screen, finish } = useTable();
  if (!piece.bearers?.length) return null;
  const title = piece.bearer ? "Move it to" : { Item: "Carried by", Enhancement: "Bind it for good to" }[piece.type] ?? "Equip";
  return html`
    <${Part} title=${title}>
      <${Portraits} label="Attach to" pieces=${piecesOf(screen, piece.bearers)} note=${lacking(piece.bearers)}
        onPick=${(to) => finish({ do: "attach", piece: piece.id, to: to.id }, `${piece.name} on ${to.name}`)} />
    <//>`;
}

/** What a play has to be told: for each field of the command, its question and the pieces that answer it. */
export function askedBy(play) {
  const asked = [
    play.users && { field: "on", words: "On", ids: play.users.map((user) => user.piece) },
    play.targets && { field: "target", words: "Aimed at", ids: play.targets },
    play.payments && { field: "paying", words: "Paid with", ids: play.payments },
  ];
  return asked.filter(Boolean);
}

const playTitle = (piece, play) => (play.name ? play.name + (play.half ? ` (${play.half})` : "") : piece.family === "character" ? "Use the ability" : `Play ${piece.name}`);

export function Plays({ piece }) {
  return piece.plays.map((play, index) => html`<${Play} key=${index} piece=${piece} play=${play} />`);
}

/** The last answer plays the card, so one with a single question costs a single tap. */
function Play({ piece, play }) {
  const { screen, finish } = useTable();
  const [answers, setAnswers] = useState({});
  const asked = askedBy(play);
  const foes = screen.party(piece.owner ?? screen.active).foes.flatMap((name) => screen.party(name).characters);
  const threats = screen.here.filter((find) => find.offer === "fight" || find.offer === "storm").map((find) => find.piece);
  if (play.at_opponent && !play.targets && foes.length + threats.length > 0) asked.push({ field: "target", words: "Against", ids: [...threats, ...foes] });
  const open = asked.filter(({ ids }) => ids.length > 1);
  const given = Object.fromEntries(asked.filter(({ ids }) => ids.length === 1).map(({ field, ids }) => [field, ids[0]]));
  const title = playTitle(piece, play);

  function answer(more) {
    const all = { ...answers, ...more };
    if (open.every(({ field }) => all[field])) finish({ do: "play", piece: piece.id, way: play.way, ...given, ...all }, title);
    else setAnswers(all);
  }

  const aimless = play.targets?.length === 0;
  const single = screen.some(Object.values(given)).map((each) => each.name).join(", ");
  return html`
    <section class="way-to-play" aria-label=${title}>
      <div class="spread">
        <p class="grow"><strong>${title}</strong>${play.words && html`<span class="helptext">${capital(play.words)}${play.points > 0 && ` · Costs ${plural(play.points, "point")}`}${play.spent && " · Already used"}</span>`}</p>
        ${!open.length && html`<${Action} look=${aimless ? "" : "sunny"} icon="play" onClick=${() => answer({})}>${aimless ? "Waste it" : "Play"}<//>`}
      </div>
      ${aimless && html`<p class="small warn">There is nothing to play it on now.</p>`}
      ${single && html`<p class="small muted">With ${single}</p>`}
      ${open.map(({ field, words, ids }) => html`
        <p class="small muted">${words}:</p>
        <${Portraits} label=${words} pieces=${screen.some(ids)} note=${field === "on" ? lacking(play.users) : (each) => each.owner !== piece.owner && each.owner}
          chosen=${open.length > 1 ? (each) => answers[field] === each.id : undefined} onPick=${(each) => answer({ [field]: each.id })} />`)}
    </section>`;
}
