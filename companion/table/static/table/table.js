// @ts-check
// The table screen as a whole: what is open, whose party is in front, and how a tap becomes a command.

import { isComputer, mayCorrect, useHint } from "../computers/computers.js";
import { html, useEffect, useLayoutEffect, useMemo, useState } from "../js/preact.js";
import { Camera, useCamera } from "./camera.js";
import { TableContext } from "./context.js";
import { Dock } from "./dock.js";
import { Ending } from "./ending.js";
import { useAnnouncements, useLink, useNextGame, useTurnBuzz } from "./following.js";
import { useGuide } from "./guide.js";
import { Header } from "./header.js";
import { Latest } from "./history.js";
import { Party } from "./party.js";
import { readScreen, stepsOf } from "./screen.js";
import { useChoices } from "./sheets/choice.js";
import { Sheets } from "./sheets/sheets.js";
import { useSheets } from "./sheets/stack.js";
import { useShortcuts } from "./shortcuts.js";
import { Stage } from "./stage.js";
import { useFinds } from "./steps.js";
import { useUnseen } from "./tray.js";
import { classes } from "./wording.js";

export function Table({ link, pages, practice, rules }) {
  const now = useLink(link);
  const { view, pending, connection } = now;
  const screen = useMemo(() => readScreen(view.screen, link.face), [view]);
  const sheets = useSheets();
  const [front, setFront] = useFrontParty(view);
  const busy = new Set(pending.flatMap((tap) => stepsOf(tap.command)).map((step) => step.piece ?? step.against));
  const scoreOnly = !screen.board && !screen.all.length && !Object.values(view.hidden).some(Boolean);
  /** Whether this device may act for a player. */
  const plays = (name) => !screen.over && !isComputer(view, name) && (view.you.host || view.you.seats.includes(name));
  /** Whether this game has such a command at all. */
  const offered = (verb) => !rules.barred.includes(verb);
  /** Whether this device may give a piece this command. */
  const may = (piece, verb) => offered(verb) && Boolean(piece.may[verb]?.some((name) => plays(name) || (rules.for_computers.includes(verb) && mayCorrect(view, name))));
  /** Whether it is that player's own device, which the host's is not while a phone has the seat. */
  const sits = (name) => plays(name) && (view.you.seats.includes(name) || !view.seats[name]);
  /** A tap is meant for the turn that the screen showed. */
  const send = (command, label) => link.send(command, label, screen.turn);

  const table = {
    ...{ ...now, link, pages, practice, rules, offered, screen, busy, front, setFront, scoreOnly, plays, may, sits, send, ...sheets },
    guide: useGuide(screen, !scoreOnly && !screen.over && sits(screen.active), practice, sheets.stack[sheets.stack.length - 1]?.kind),
    camera: useCamera(),
    hint: useHint(view, link),
    unseen: useUnseen(now, link, plays(screen.active) && !scoreOnly),
    nextGame: useNextGame(view, pages),
    /** Sends a command that finishes with the sheet on top. */
    finish(command, label) {
      sheets.close();
      return send(command, label);
    },
  };
  useAnnouncements(view);
  useTurnBuzz(view);
  useShortcuts(table);
  useFinds(table);
  useChoices(table);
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
            ${table.camera.on && !screen.over && html`<${Camera} />`}
            ${!scoreOnly && html`<${Stage} />`}
            <${Latest} />
          </div>
          <div class="parties">${screen.players.map((party) => html`<${Party} key=${party.seat} party=${party} />`)}</div>
        </div>
        <${Dock} />
        <${Sheets} />
        <div class="tap-cover"></div>
      </div>
    <//>`;
}

/** A device that is passed round follows the turn. One player's phone stays on that player's party. */
function useFrontParty({ you, screen }) {
  const follows = you.seats.includes(screen.active) || !you.seats.length;
  const usual = follows ? screen.active : you.seats[0];
  const [front, setFront] = useState(usual);
  useLayoutEffect(() => {
    if (follows && you.seats.length !== 1) setFront(screen.active);
  }, [screen.turn]);
  useLayoutEffect(() => setFront(usual), [JSON.stringify(you.seats)]);
  return [screen.players.some((party) => party.name === front) ? front : usual, setFront];
}
