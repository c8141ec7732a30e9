// The game so far, as sentences.

import { html, useState } from "../js/preact.js";
import { toast } from "../js/toasts.js";
import { useAnswer, useTable } from "./context.js";
import { isShared, lineWords } from "./following.js";
import { Sheet } from "./sheets/sheet.js";

const latestFirst = (lines) => [...new Map(lines.map((line) => [line.revision, line])).values()].sort((one, other) => other.revision - one.revision);

function Lines({ lines }) {
  const { view } = useTable();
  if (!lines.length) return html`<p class="muted">Nothing has happened yet.</p>`;
  return html`
    <ol class="story plain">
      ${lines.map((line, index) => html`
        <li key=${line.revision} class=${line.kind}>
          ${line.turn !== lines[index - 1]?.turn && html`<span class="eyebrow">Turn ${line.turn}</span>`}
          <span>${lineWords(line)} ${isShared(view) && html`<small class="muted nowrap">${line.by}</small>`}</span>
        </li>`)}
    </ol>`;
}

/** Beside the board, where the screen is wide enough. */
export function Latest() {
  const { view, open } = useTable();
  return html`
    <section class="latest wide-only" aria-label="Latest">
      <${Lines} lines=${latestFirst(view.history).slice(0, 5)} />
      ${view.history.length > 5 && html`<button type="button" class="button quiet small" onClick=${() => open("history")}>The whole history</button>`}
    </section>`;
}

export function HistorySheet() {
  const { view, link } = useTable();
  const { answer, error } = useAnswer(() => link.history(), [view.revision]);
  const [earlier, setEarlier] = useState([]);
  const lines = latestFirst([...view.history, ...(answer?.lines ?? []), ...earlier]);
  const more = () => link.history(lines.at(-1).revision).then((page) => setEarlier([...lines, ...page.lines]), (fault) => toast(fault.message, "error"));
  return html`
    <${Sheet} title="History">
      <${Lines} lines=${lines} />
      ${error && html`<p class="notice warning">${error}</p>`}
      ${answer && lines.at(-1)?.revision > 1 && html`<button type="button" class="button" onClick=${more}>Earlier</button>`}
    <//>`;
}
