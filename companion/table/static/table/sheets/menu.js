// What is needed only now and then, and the rules.

import { Icon, html, useEffect, useRef } from "../../js/preact.js";
import { useAnswer, useTable } from "../context.js";
import { SHORTCUTS } from "../shortcuts.js";
import { capital, gateWords } from "../wording.js";
import { Action, Part, PieceRows, Sheet } from "./sheet.js";

export function MenuSheet() {
  const { screen, view, pages, guide, scoreOnly, plays, replace, close } = useTable();
  const mine = plays(screen.active);
  const sheet = (kind, icon, words) => html`<${Action} icon=${icon} onClick=${() => replace(kind)}>${words}<//>`;
  const page = (name, icon, words) => pages[name] && html`<a class="button" href=${pages[name]}><${Icon} name=${icon} />${words}</a>`;
  const options = Object.keys(screen.options).filter((name) => screen.options[name] === true);
  const elsewhere = screen.board ? [] : screen.all.filter((piece) => piece.zone === "board" && !screen.find(piece.id));

  function guideMe() {
    close();
    guide.start();
  }

  return html`
    <${Sheet} title=${view.title} short>
      <div class="menu">
        ${sheet("history", "clock", "History")}${sheet("look-up", "search", "Look up a card")}
        ${mine && screen.players.length > 1 && sheet("parlay", "chat", "Call a Parlay")}
        ${mine && screen.options.draw_pile && sheet("draw", "cards", "Draw a card")}
        ${mine && screen.options.known_places && screen.board && sheet("place", "location", "Lay a known place")}
        ${!screen.pending && screen.players.some((party) => plays(party.name)) && sheet("players", "edit", "Players")}
        ${page("host", "phone", "Invite phones")}${page("seats", "players", "Seats")}${page("watch", "tv", "Table view")}
        ${!scoreOnly && mine && html`<${Action} icon="help" onClick=${guideMe}>Guide me again<//>`}
        ${screen.players.some((party) => plays(party.name)) && sheet("end-game", "flag", "End the game")}
        ${page("games", "leave", "All games")}
      </div>
      ${elsewhere.length > 0 && html`<${Part} title="Left face up in earlier turns"><${PieceRows} pieces=${elsewhere} words=${gateWords} /><//>`}
      <p class="small muted">Jennifer's rules${options.length ? `, with: ${options.map((name) => name.replaceAll("_", " ")).join(", ")}` : ", with no options"}.</p>
      <div class="segmented" role="group" aria-label="Theme">
        ${["auto", "dark", "light"].map((theme) => html`<button type="button" data-theme-choice=${theme} aria-pressed=${theme === document.documentElement.dataset.chosenTheme}>${capital(theme)}</button>`)}
      </div>
      <p class="small muted wide-only cluster">${SHORTCUTS.map(([key, words]) => html`<span><kbd>${key}</kbd> ${words}</span>`)}</p>
    <//>`;
}

async function fetchRules(address) {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) throw new Error("The rules could not be fetched. Check the Wi-Fi, then try again.");
  return response.text();
}

/** The site's own rules reference, opened at one rule. */
export function RuleSheet({ rule }) {
  const { pages } = useTable();
  const { answer, error } = useAnswer(() => fetchRules(pages.rules), []);
  const text = useRef();

  function turnTo(id) {
    const wanted = text.current.querySelector(`[id="${id}"]`);
    text.current.querySelector(".cited")?.classList.remove("cited");
    wanted?.classList.add("cited");
    wanted?.scrollIntoView({ block: "start" });
  }

  // Its links must not pile up in the browser's history, where Back closes the sheet.
  function follow(event) {
    const link = event.target.closest('a[href^="#"]');
    if (!link) return;
    event.preventDefault();
    turnTo(link.hash.slice(1));
  }

  useEffect(() => rule && turnTo(rule), [answer]);
  return html`
    <${Sheet} title=${rule ? `Rule ${rule}` : "The rules"}>
      ${error && html`<p class="notice error" role="alert">${error}</p>`}
      <div ref=${text} onClick=${follow} dangerouslySetInnerHTML=${{ __html: answer ?? "" }}></div>
    <//>`;
}
