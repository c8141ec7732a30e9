// @ts-check
// The table view: the whole game on one screen that nobody touches.

import { openLink } from "../games/link.js";
import { Icon, html, useEffect, useMemo, useState } from "../js/preact.js";
import { useAwake } from "./awake.js";
import { foremost } from "./board.js";
import { Face, Shield, Stats, Token } from "./faces.js";
import { changesAround, lineWords, useFetched, useNextGame } from "./following.js";
import { Moments } from "./moments.js";
import { readScreen } from "./screen.js";
import { SeatAsks } from "./seat_asks.js";
import { opening, start } from "./start.js";
import { WholeBoard } from "./watch-board.js";
import { FittedParty } from "./watch-party.js";
import { CONNECTION, capital, classes, gateWords, verdict } from "./wording.js";

const LATEST = 3;

const { game, view: firstView, invitation: firstInvitation, pages } = opening;
const link = openLink(game, { view: firstView, watching: true });

function Head({ screen, connection }) {
  const active = screen.players.find((party) => party.name === (screen.winners[0] ?? screen.pending?.player ?? screen.active));
  const about = [screen.over ? "Game over" : `Turn ${screen.turn}`, !screen.over && screen.phase && capital(screen.phase), screen.goal];
  const fill = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  return html`
    <header class="watch-head seat-${active.seat}">
      <${Token} party=${active} />
      <h1 class="truncate" aria-live="polite">${screen.over ? verdict(screen) : screen.pending ? `${screen.pending.player} is choosing` : `${screen.active}'s turn`}</h1>
      <p class="display">${about.filter(Boolean).join(" · ")}</p>
      <span class="connection ${connection}" role="status">${CONNECTION[connection]}</span>
      ${document.fullscreenEnabled && html`<button type="button" class="button quiet square" aria-label="Full screen" onClick=${fill}><${Icon} name="tv" /></button>`}
      <a class="button quiet square" href=${pages.back} aria-label="Leave the table view"><${Icon} name="leave" /></a>
    </header>`;
}

/** What the active party is up against: the Disaster on its pile, or else the card that it turned up last. */
function Spotlight({ screen }) {
  const found = screen.here.map((find) => screen.pieces[find.piece]);
  const piece = foremost(found);
  if (!piece || screen.over) return null;
  return html`
    <section class="watch-spotlight type-${piece.family}" aria-label="Face up here">
      <${Face} piece=${piece} face=${link.face} shape="portrait" />
      <p class="grow"><b class="display truncate">${piece.name}</b><span class="truncate">${piece.family === "location" ? gateWords(piece) : piece.type}</span></p>
      ${piece.stats && html`<${Stats} piece=${{ printed: {}, ...piece }} only=${["attack"]} />`}<${Shield} piece=${piece} />
    </section>`;
}

function Latest({ view, gone }) {
  const lines = view.history.slice(-LATEST).reverse();
  if (gone) return html`<p class="watch-latest bad" role="alert">This screen is no longer in the game. <a href=${pages.join}>Join with a code</a></p>`;
  return html`
    <ol class="plain watch-latest" aria-label="Latest" aria-live="polite">
      ${view.screen.ending && html`<li class="warn">${view.screen.ending}</li>`}
      ${lines.map((line) => html`<li key=${line.revision}>${lineWords(line)}</li>`)}
      ${!lines.length && html`<li>Nothing has happened yet.</li>`}
    </ol>`;
}

function Invitation({ view }) {
  const { code, address, qr } = useFetched(pages.invitation, changesAround(view), firstInvitation);
  if (!code) return null;
  return html`
    <aside class="watch-invitation" aria-label="Joining">
      <p>${address ? html`Join at <b>${address.replace(/^http:\/\/|\/$/g, "")}</b>` : html`For phones, start the site with <b>--lan</b>`}<strong class="display">${code}</strong></p>
      ${qr && html`<img src=${qr} alt="QR code to join this game" />`}
    </aside>`;
}

function Watch() {
  const [{ view, connection }, setNow] = useState({ view: firstView, connection: "connecting" });
  useEffect(() => link.subscribe(setNow), []);
  const screen = useMemo(() => readScreen(view.screen, link.face), [view]);
  useAwake();
  const next = useNextGame(view, pages);
  // Nobody is near enough to tap.
  useEffect(() => {
    if (next) location.replace(next.watch);
  }, [next]);
  return html`
    <div class=${classes("watch", `for-${screen.players.length}`, !screen.board && "boardless", !screen.all.length && "scores-only")} data-watch data-revision=${view.revision} data-connection=${connection}>
      <${Head} screen=${screen} connection=${connection} />
      <div class="watch-commons">
        ${screen.board && html`<${WholeBoard} screen=${screen} face=${link.face} />`}
        <${Spotlight} screen=${screen} />
      </div>
      <div class="watch-parties">
        ${screen.players.map((party) => html`
          <${FittedParty} key=${party.name} ...${{ screen, party }} face=${link.face} hidden=${view.hidden[party.name]} active=${!screen.over && party.name === screen.active} />`)}
      </div>
      <div class="watch-foot"><${Latest} view=${view} gone=${connection === "gone"} /><${Invitation} view=${view} /></div>
      <${Moments} history=${view.history} face=${link.face} seconds=${2.6} />
      <div class="notes watch-asks"><${SeatAsks} asks=${view.asks} link=${link} /></div>
    </div>`;
}

start(html`<${Watch} />`);
