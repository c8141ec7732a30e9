// Asking the site about one game.

import { csrfHeaders } from "../js/csrf.js";

const PATIENCE = 6000;

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** For a command or a piece. Phones on plain HTTP have no crypto.randomUUID. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function address(gameId, route, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, value]) => [value].flat().filter(Boolean).map((each) => [name, each]));
  return `/api/v1/games/${gameId}/${route}${pairs.length ? `?${new URLSearchParams(pairs)}` : ""}`;
}

/** Gives {status, body}. The status is 0 when no whole answer came. */
export async function request(url, sent, stop = new AbortController(), patience = PATIENCE) {
  const timer = setTimeout(() => stop.abort(), patience);
  const options = { signal: stop.signal };
  if (sent instanceof FormData) Object.assign(options, { method: "POST", headers: csrf(), body: sent });
  else if (sent) Object.assign(options, { method: "POST", headers: { ...csrf(), "Content-Type": "application/json" }, body: JSON.stringify(sent) });
  try {
    const response = await fetch(url, options);
    const json = response.headers.get("Content-Type")?.includes("json");
    return { status: response.status, body: json ? await response.json() : {} };
  } catch {
    return { status: 0, body: {} };
  } finally {
    clearTimeout(timer);
  }
}

// Signing in on another tab changes the cookie, but not this page.
function csrf() {
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  return cookie ? { "X-CSRFToken": cookie[1] } : csrfHeaders();
}

export function reason({ status, body }) {
  if (!status) return "The game cannot be reached. Check the Wi-Fi, then try again.";
  return body.message ?? body.detail ?? Object.values(body).flat()[0] ?? "That did not work. Try again.";
}

/** The reads of a game. Each rejects with an Error whose message can be shown. */
export function questions(gameId, watching) {
  async function ask(route, query, sent, patience) {
    const answer = await request(address(gameId, route, { watching, ...query }), sent, undefined, patience);
    if (answer.status === 409 || (answer.status >= 200 && answer.status < 300)) return answer.body;
    throw new Error(reason(answer));
  }

  return {
    preview: (command) => ask("preview/", { quiet: true }, command),
    plan: (sketch, player) => ask("scramble/", { player }, sketch),
    actions: () => ask("actions/"),
    waysOut: (against, player) => ask("ways-out/", { against, player }),
    suggest: (q, { types, drawing } = {}) => ask("suggestions/", { q, family: types, drawing }),
    card: (id) => ask(`cards/${encodeURIComponent(id)}/`),
    face: (id, small) => address(gameId, `faces/${encodeURIComponent(id)}/`, { small: Boolean(small) }),
    history: (before) => ask("history/", { before }),
    // The host answers as the host, even from the table view.
    answer: ({ phone, seats }, agreed) => ask(`phones/${phone}/`, { watching: false }, { agreed, seats }),
    async identify(file) {
      const form = new FormData();
      form.append("photo", file);
      let result = await ask("photos/", {}, form, 120_000);
      while (!result.done) {
        await pause(300);
        result = await ask(`photos/${result.ticket}/`);
      }
      if (result.error) throw new Error(result.error);
      return result.cards;
    },
  };
}
