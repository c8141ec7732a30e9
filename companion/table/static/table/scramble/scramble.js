// @ts-check
// The Scramble on one screen: the threat, who takes the blow, who does what, the cards, and what it all comes to.

import { html, useMemo, useRef, useState } from "../../js/preact.js";
import { useAnswer, useTable } from "../context.js";
import { Face, Shield, Stats, isTyped } from "../faces.js";
import { Guide } from "../guide.js";
import { RuleLink } from "../notes.js";
import { isGone, readScreen } from "../screen.js";
import { ApplyByHand } from "../sheets/find.js";
import { Questions, Reminders, Words, useCard } from "../sheets/reading.js";
import { Action, Part, Portraits, Sheet } from "../sheets/sheet.js";
import { Cards } from "./cards.js";
import { draftOfWay, firstDraft, sketchOf, withFront } from "./draft.js";
import { Roles } from "./roles.js";
import { WaysOut } from "./ways.js";

export function ScrambleSheet({ against, player }) {
  const { screen, close } = useTable();
  const [fighter] = useState(player ?? screen.active);
  if (!isGone(screen.piece(against))) return html`<${Planning} against=${against} player=${fighter} />`;
  return html`
    <${Sheet} title="Nothing left to fight" actions=${html`<${Action} look="primary large" onClick=${close}>Back to the table<//>`}>
      <p>${screen.piece(against)?.name ?? "It"} is gone.</p>
    <//>`;
}

function Planning({ against, player }) {
  const { screen, view, link, finish } = useTable();
  const [planned, setDraft] = useState(() => firstDraft(screen, against, player));
  const [searching, setSearching] = useState(false);
  const draft = { ...planned, fronts: planned.fronts.filter((front) => !isGone(screen.piece(front.against))) };
  if (!draft.fronts.length) draft.fronts = [{ against }];

  const sketch = sketchOf(draft, screen.turn);
  const preview = useAnswer(() => link.plan(sketch, player), [sketch, view.revision]);
  const ready = useMemo(() => (draft.before.length && preview.answer?.screen ? readScreen(preview.answer.screen) : screen), [preview.answer, draft.before, screen]);
  // Cards may change what there is to fight, so with any the answer has to come first. Offline, the sketch is sent.
  const unsettled = draft.before.length > 0 && preview.waiting;
  const command = (!preview.waiting && preview.answer?.command) || sketch;
  const targets = draft.fronts.map((front) => front.against);
  const fighting = preview.answer?.fighting ?? true;
  const threat = screen.piece(targets[0]);
  const refusal = !preview.waiting && preview.answer?.refusal;
  const outcome = preview.answer?.outcome;
  const others = threat.zone === "party" ? screen.party(player).foes.flatMap((name) => screen.party(name).characters) : screen.here.filter((find) => find.plan).map((find) => find.piece);

  // A plan that is not a safe win starts the search at once, so that its best way is one tap off.
  const doubtful = useRef(false);
  doubtful.current ||= Boolean(outcome) && outcome.level !== "success";
  const ways = useAnswer(() => (doubtful.current || searching) && link.waysOut(threat.id, player), [doubtful.current || searching, threat.id, view.revision]);
  const [best] = (!ways.waiting && !draft.way && outcome?.level !== "success" && ways.answer?.ways) || [];
  const better = best?.safe && (outcome?.level === "error" || best.outcome !== "survived");
  const help = searching ? "Back to my plan" : better ? `Way out: ${best.cost}` : best ? "No better way" : draft.way ? "Other ways" : doubtful.current && ways.waiting ? "Seeking a way…" : "Find a way out";

  function follow(way) {
    setDraft({ ...draftOfWay(way, threat.id), way: way.text });
    setSearching(false);
  }

  const actions = html`
    <div class="notice outcome ${refusal ? "error" : (outcome?.level ?? "")}" role="status" aria-busy=${preview.waiting}>
      <span>${searching && "My plan: "}${refusal ? refusal.message : preview.error ? "The outcome cannot be worked out without a connection." : (outcome?.words ?? "Working it out…")}</span>
      ${refusal && html`<${RuleLink} rule=${refusal.refused} />`}
    </div>
    <${Action} look="way-out ${!searching && better ? "sunny" : ""}" icon=${searching ? "left" : "help"} aria-busy=${ways.waiting} onClick=${() => (better && !searching ? follow(best) : setSearching(!searching))}>${help}<//>
    <${Action} look="primary large" icon="combat" disabled=${searching || unsettled || (refusal && !refusal.forcible)}
      onClick=${() => finish({ ...command, force: Boolean(refusal) }, `Scramble with ${threat.name}`)}>${refusal?.forcible ? "Do it anyway" : "Fight"}<//>`;
  const parts = { draft, setDraft: (changed) => setDraft({ ...changed, way: null }), ready, player };
  const held = screen.held(player);
  const around = screen.some(screen.here.map((find) => find.piece)).filter((piece) => piece.gate && !targets.includes(piece.id));
  return html`
    <${Sheet} title="Scramble: ${threat.name}" tone="scramble type-${threat.family}" actions=${actions}>
      ${searching ? html`<${WaysOut} ...${ways} onPick=${follow} />` : html`
        <div class="column">
          <${Guide} />
          ${draft.way && html`<p class="notice note">${draft.way}</p>`}
          ${screen.some(targets).map((piece) => html`<${Threat} key=${piece.id} piece=${isGone(ready.piece(piece.id)) ? piece : ready.piece(piece.id)} />`)}
          ${others.length > 1 && html`
            <${Part} title="Targets: tick more to split the party">
              <${Portraits} label="Targets" pieces=${screen.some(others)} chosen=${({ id }) => targets.includes(id)} onPick=${({ id }) => parts.setDraft(withFront(draft, screen, id))} />
            <//>`}
          ${fighting && html`<${Roles} ...${parts} />`}
        </div>
        <div class="column">
          <${Cards} ...${parts} offers=${preview.answer?.offers ?? []} />
          <${Reminders} pieces=${[...around, ...held]} />
          <details class="by-hand" open=${threat.automation !== "full"}><summary>Correct by hand</summary><${ApplyByHand} pieces=${[...screen.some(targets), ...held]} player=${player} /></details>
          ${preview.answer?.text && html`<details><summary>Blow by blow</summary><p>${preview.answer.text}</p></details>`}
        </div>`}
    <//>`;
}

/** Its text is short beside its face. A tap on it opens the whole card. */
function Threat({ piece }) {
  const { link, open } = useTable();
  return html`
    <button type="button" class="threat" aria-label="Read ${piece.name}" onClick=${() => open("piece", { id: piece.id })}>
      <${Face} piece=${piece} face=${link.face} shape="close-up" />
      <span class="threat-numbers"><${Stats} piece=${piece} only=${["attack"]} /><${Shield} piece=${piece} /></span>
      <span class="grow threat-words">${piece.automation !== "full" || isTyped(piece) ? piece.type : html`<${Gist} piece=${piece} />`}</span>
    </button>
    ${piece.automation !== "full" && !isTyped(piece) && html`<${Words} id=${piece.card} brief />`}
    <${Questions} piece=${piece} />`;
}

function Gist({ piece }) {
  const { card } = useCard(piece.card);
  return [piece.owner ? `${piece.owner}'s ${piece.type}` : piece.type, ...(card?.reading.lines ?? [])].join(". ");
}
