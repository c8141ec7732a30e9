// @ts-check
// The game so far, as sentences.

import { html, useState } from "../js/preact.js";
import { toast } from "../js/toasts.js";
import { useAnswer, useTable } from "./context.js";
import { lineWords, needsCredit } from "./following.js";
import { Sheet } from "./sheets/sheet.js";

/** The lines and notices of some pages of the history, each once, latest first. */
function merged(pages) {
  const all = pages.flatMap(({ lines, notices }) => [...lines, ...notices.map((notice) => ({ ...notice, kind: "told" }))]);
  const once = new Map(all.map((line) => [`${line.revision} ${line.kind} ${line.at}`, line]));
  return [...once.values()].sort((one, other) => other.revision - one.revision || Date.parse(other.at) - Date.parse(one.at));
}

const pageOf = (view) => ({ lines: view.history, notices: view.notices });

function Lines({ lines }) {
  const { view } = useTable();
  if (!lines.length) return html`<p class="muted">Nothing has happened yet.</p>`;
  return html`
    <ol class="story plain">
      ${lines.map((line, index) => html`
        <li class=${line.kind}>
          ${line.turn !== lines[index - 1]?.turn && html`<span class="eyebrow">Turn ${line.turn}</span>`}
          <span>${lineWords(line)} ${line.by && needsCredit(view, lineWords(line), line.by) && html`<small class="muted nowrap">${line.by}</small>`}</span>
        </li>`)}
    </ol>`;
}

/** Beside the board, where the screen is large enough. */
export function Latest() {
  const { view, open } = useTable();
  return html`
    <section class="latest" aria-label="Latest">
      <${Lines} lines=${merged([pageOf(view)]).slice(0, 3)} />
      ${view.history.length > 3 && html`<button type="button" class="button quiet small" onClick=${() => open("history")}>The whole history</button>`}
    </section>`;
}

export function HistorySheet() {
  const { view, link } = useTable();
  const { answer, error } = useAnswer(() => link.history(), [view.version]);
  const [earlier, setEarlier] = useState([]);
  const pages = [pageOf(view), ...(answer ? [answer] : []), ...earlier];
  const oldest = Math.min(...pages.flatMap((page) => page.lines.map((line) => line.revision)));
  // A notice waits for the lines around it.
  const goesOn = (answer?.more ?? true) && oldest > 1 && Number.isFinite(oldest);
  const more = () => link.history(oldest).then((page) => setEarlier([...pages, page]), (fault) => toast(fault.message, "error"));
  return html`
    <${Sheet} title="History">
      <${Lines} lines=${merged(pages).filter((line) => !goesOn || line.revision >= oldest)} />
      ${error && html`<p class="notice warning">${error}</p>`}
      ${answer && goesOn && html`<button type="button" class="button" onClick=${more}>Earlier</button>`}
    <//>`;
}
