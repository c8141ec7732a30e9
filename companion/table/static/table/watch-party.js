// A party that is only looked at: on the table view, and in the record of a game.

import { Icon, html } from "../js/preact.js";
import { Face, Shield, Stats, Token, asPiece } from "./faces.js";
import { useRoom } from "./room.js";
import { classes, listed, plural } from "./wording.js";

// In rem, as watch-party.css draws them.
const ROW = 2.3;
const ROW_WIDTH = 13;
const GAP = 0.3;
const TILES = [9, 7, 5.5, 4.5, 4, 3.5, 3, 2.5];

const some = (screen, ids = []) => ids.map((id) => screen.pieces[id]);

function condition(piece) {
  return [piece.down && "Down", piece.bonked && "Bonked", piece.charmed_by && `Charmed by ${piece.charmed_by}`].filter(Boolean).join(", ");
}

function Row({ screen, piece, face }) {
  const note = condition(piece) || some(screen, piece.attached).map((card) => card.name).join(", ");
  return html`
    <li class=${classes("watch-row", condition(piece) && "troubled")}>
      <${Face} piece=${piece} face=${face} shape="portrait" />
      <span class="grow"><b class="truncate">${piece.name}</b>${note && html`<small class="truncate">${note}</small>`}</span>
      <${Stats} piece=${{ stats: {}, printed: {}, ...piece }} only=${["attack"]} /><${Shield} piece=${piece} />
    </li>`;
}

function Tile({ piece, face }) {
  return html`
    <li class=${classes("watch-tile", condition(piece) && "troubled")}>
      <${Face} piece=${piece} face=${face} shape="thumb" large /><b class="truncate">${piece.name}</b><span class="sr-only">${condition(piece)}</span><${Shield} piece=${piece} />
    </li>`;
}

function Frame({ screen, party, active, hidden = 0, children }) {
  const at = screen.board?.piles.find((pile) => pile.key === party.at)?.label;
  const items = Object.values(screen.pieces).filter((piece) => piece.owner === party.name && piece.family === "item" && piece.zone !== "discarded");
  const counts = [
    ["location", at, `On pile ${at}`],
    ["item", items.length, plural(items.length, "Item")],
    ["skull", party.dead.length, `${party.dead.length} dead`],
    ["lock", hidden, `${plural(hidden, "card")} hidden`],
  ];
  const won = screen.winners.includes(party.name);
  return html`
    <section class=${classes("watch-party", `seat-${party.seat}`, (active || won) && "active", party.out && "out")} aria-label=${party.name} data-seat=${party.name}>
      <header>
        <${Token} party=${party} />
        <div class="grow">
          <h2 class="truncate">${won && html`<${Icon} name="trophy" /><span class="sr-only">Winner:</span> `}${party.name}</h2>
          <p>${party.out && html`<span>${party.left ? "Left" : "Out"}</span>`}${counts.map(([icon, value, words]) => Boolean(value) && html`<span role="img" aria-label=${words}><${Icon} name=${icon} />${value}</span>`)}</p>
        </div>
        <b class="watch-score" title=${party.sum}>${party.score}${hidden > 0 && "+"}</b>
      </header>
      ${party.counters && html`<p class="watch-counters">${party.counters.map((counter) => html`<span>${counter.name} <${Shield} piece=${asPiece(counter)} /></span>`)}</p>`}
      ${children}
    </section>`;
}

/** As tall as it needs to be, with every card named. */
export function Party({ screen, party, face, active }) {
  const others = { "In play": party.in_play, "In stock": party.stock, Dead: party.dead };
  return html`
    <${Frame} ...${{ screen, party, active }}>
      <ul class="plain watch-rows">${some(screen, party.characters).map((piece) => html`<${Row} ...${{ screen, piece, face }} />`)}</ul>
      ${Object.entries(others).map(([where, ids]) => ids.length > 0 && html`<p class="small"><b class="tinted">${where}:</b> ${listed(some(screen, ids).map((piece) => piece.name))}</p>`)}
      <p class="small muted">${party.sum}</p>
    <//>`;
}

/** Large tiles if there is room to name them, else named rows, else the largest tiles that fit. */
function arrangement(count, { width, height }) {
  const holds = (side) => Math.floor((width + GAP) / (side + GAP)) * Math.floor((height + GAP) / (side + GAP));
  const side = TILES.find((each) => holds(each) >= count) ?? Math.min(...TILES);
  if (side < 7 && width >= ROW_WIDTH && count * ROW <= height) return { shown: count };
  return { side, shown: holds(side) >= count ? count : Math.max(holds(side) - 1, 0) };
}

/** Fills the room that it is given, and never more. */
export function FittedParty({ screen, party, face, active, hidden }) {
  const [ref, room] = useRoom();
  const characters = some(screen, party.characters);
  const { side, shown } = arrangement(characters.length, room);
  // Where some must be left out, the wounded are the ones to see.
  const wounded = (piece) => Number(piece.left < piece.stats?.defense);
  const chosen = shown < characters.length ? [...characters].sort((one, other) => wounded(other) - wounded(one)).slice(0, shown) : characters;
  return html`
    <${Frame} ...${{ screen, party, active, hidden }}>
      <ul class=${classes("plain watch-room", side ? "watch-tiles" : "watch-rows")} data-small=${side < 4.4 ? "" : undefined} style=${{ "--side": `${side ?? 0}rem` }} ref=${ref}>
        ${chosen.map((piece) => html`<${side ? Tile : Row} ...${{ screen, piece, face }} />`)}
        ${shown < characters.length && html`<li class="watch-tile watch-more">+${characters.length - shown}</li>`}
      </ul>
    <//>`;
}
