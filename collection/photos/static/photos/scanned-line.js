// @ts-check
// One card in a stack's running list.
import { Icon, html, useEffect, useRef } from "../js/preact.js";
import { typeahead } from "../js/typeahead.js";

/** @typedef {import("./scanned.js").Line} Line */
/** @typedef {{ name(line: Line, card: any): void, skip(line: Line): void, turnOver(line: Line, way: "undo" | "redo"): void }} Actions */

/** A line's tone, its mark, and the same in a sentence. */
export function verdictOf(/** @type {Line} */ { state, need }) {
  const owned = need?.owned ? `You ${state === "looked" ? "have" : "had"} ${need.owned}.` : "";
  const first = state === "looked" ? "You do not have it." : "Your first copy.";
  /** @type {Record<string, string[]>} */
  const verdicts = {
    asking: ["warn", "Not sure", "Say which card it is."],
    adding: ["info", "Adding", ""],
    refused: ["bad", "Not added", ""],
    undone: ["info", "Taken back", ""],
    wanted: ["accent", "Wanted", `On your want list. ${owned || first}`],
    new: ["good", "New", first],
    kept: ["info", `Copy ${(need?.owned ?? 0) + 1}`, owned],
    spare: ["warn", "Spare", owned],
  };
  return verdicts[state] ?? verdicts[need?.mark ?? "adding"];
}

/** @param {{ line: Line, actions: Actions }} props */
function Question({ line, actions }) {
  const search = useRef(/** @type {HTMLInputElement | null} */ (null));
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    if (!search.current) return;
    typeahead(search.current);
    search.current.addEventListener("typeahead:pick", (event) => latest.current.name(line, /** @type {CustomEvent} */ (event).detail));
  }, []);
  return html`<li class="panel stack tight scanned-question">
    <div class="spread"><b>Which card is this?</b><button class="button quiet" onClick=${() => actions.skip(line)}>Skip it</button></div>
    ${line.picture && html`<img src=${line.picture} alt="What the camera saw" />`}
    <ul class="candidates" aria-label="The closest cards">
      ${line.showing?.candidates.map((card) => html`<li>
        <button class="card-tile" onClick=${() => actions.name(line, card)}>
          <img class="card-face" src=${card.thumbnail_url} alt="" /><span class="card-name">${card.name}</span>
        </button>
      </li>`)}
    </ul>
    ${!line.isLook && html`<div class="typeahead">
      <input ref=${search} data-typeahead="/api/v1/catalogue/suggestions/" aria-label="Search by name" placeholder="Search by name" />
    </div>`}
  </li>`;
}

/** @param {{ line: Line, actions: Actions }} props */
export function ScannedLine({ line, actions }) {
  if (line.state === "asking") return html`<${Question} line=${line} actions=${actions} />`;
  const [tone, mark, words] = verdictOf(line);
  const name = line.card?.name;
  const button = (/** @type {string} */ label, /** @type {string} */ icon, /** @type {() => void} */ run) =>
    html`<button key=${label} class="button quiet" onClick=${(/** @type {MouseEvent} */ { detail }) => detail > 1 || run()}>
      <${Icon} name=${icon} />${label}<span class="sr-only"> ${name}</span>
    </button>`;
  return html`<li class="panel scanned is-${line.state}">
    ${line.picture && line.state !== "undone" ? html`<img src=${line.picture} alt="" loading="lazy" />` : html`<span></span>`}
    <div>
      <b>${name}</b>
      <p class="small"><span class="chip tone-${tone}">${mark}</span> <span class="muted">${words} ${line.note}</span></p>
    </div>
    ${line.state === "added" && button("Undo", "undo", () => actions.turnOver(line, "undo"))}
    ${line.state === "undone" && button("Redo", "redo", () => actions.turnOver(line, "redo"))}
    ${line.state === "refused" && button("Try again", "refresh", () => actions.name(line, line.card))}
  </li>`;
}
