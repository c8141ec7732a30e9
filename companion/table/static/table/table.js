// The table screen as a whole: what is open, whose party is in front, and how a tap becomes a command.

import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../js/preact.js";
import { TableContext } from "./context.js";
import { Dock } from "./dock.js";
import { Ending } from "./ending.js";
import { useAnnouncements, useLink, useNextGame, useTurnBuzz } from "./following.js";
import { useGuide } from "./guide.js";
import { Header } from "./header.js";
import { Here } from "./here.js";
import { Latest } from "./history.js";
import { TableMap } from "./map.js";
import { Party } from "./party.js";
import { readScreen, stepsOf } from "./screen.js";
import { Sheets } from "./sheets/sheets.js";
import { useShortcuts } from "./shortcuts.js";
import { classes } from "./wording.js";

export function Table({ link, pages, practice }) {
  const { view, pending, refusals, connection } = useLink(link);
  const screen = useMemo(() => readScreen(view.screen), [view]);
  const sheets = useSheets();
  const [front, setFront] = useFrontParty(view);
  const busy = new Set(pending.flatMap((tap) => stepsOf(tap.command)).map((step) => step.piece ?? step.against));
  const scoreOnly = !screen.board && !screen.all.length && !Object.values(view.hidden).some(Boolean);
  /** Whether this device may act for a player. */
  const plays = (name) => !screen.over && (view.you.host || view.you.seats.includes(name));

  const table = {
    ...{ link, pages, practice, view, screen, pending, refusals, connection, busy, front, setFront, scoreOnly, plays, ...sheets },
    guide: useGuide(screen, !scoreOnly && !screen.over && view.you.seats.includes(screen.active), practice),
    nextGame: useNextGame(view, pages),
    send: link.send,
    /** Sends a command that finishes with the sheet on top. */
    finish(command, label) {
      sheets.close();
      return link.send(command, label);
    },
  };
  useAnnouncements(view);
  useTurnBuzz(view);
  useShortcuts(table);
  useEffect(() => {
    if (screen.over && !sheets.stack.length) scrollTo(0, 0);
  }, [screen.over]);

  return html`
    <${TableContext.Provider} value=${table}>
      <div class=${classes("play", scoreOnly && "score-only", !screen.board && "no-board", screen.over && "over")} data-table
        data-revision=${view.revision} data-connection=${connection} data-pending=${pending.length}>
        <${Header} />
        <div class="field-of-play">
          <div class="commons">
            ${screen.over && html`<${Ending} />`}
            ${screen.board ? html`<${TableMap} />` : !scoreOnly && !screen.over && html`<${Here} />`}
            <${Latest} />
          </div>
          <div class="parties">${screen.players.map((party) => html`<${Party} key=${party.name} party=${party} />`)}</div>
        </div>
        <${Dock} />
        <${Sheets} />
      </div>
    <//>`;
}

/** The open sheets, the top one last. Only a tap on this device opens or closes one. */
function useSheets() {
  const [stack, setStack] = useState([]);
  const opened = useRef(0);
  const entry = (kind, props) => ({ kind, props, key: ++opened.current });
  return {
    stack,
    open: (kind, props = {}) => setStack((below) => [...below, entry(kind, props)]),
    replace: (kind, props = {}) => setStack((below) => [...below.slice(0, -1), entry(kind, props)]),
    close: () => setStack((below) => below.slice(0, -1)),
    closeAll: () => setStack([]),
  };
}

/** A device that is passed round follows the turn. One player's phone stays on that player's party. */
function useFrontParty({ you, screen }) {
  const follows = you.seats.includes(screen.active) || !you.seats.length;
  const [front, setFront] = useState(follows ? screen.active : you.seats[0]);
  useLayoutEffect(() => {
    if (follows && you.seats.length !== 1) setFront(screen.active);
  }, [screen.turn]);
  return [front, setFront];
}
