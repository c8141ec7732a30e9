// Keeps one stream of Server-Sent Events open while the page is in sight.
// It is read with fetch, since EventSource shows neither heartbeats nor why it was refused.

const RETRY = 500;
const SLOW_RETRY = 5000; // After a refusal, which signing in or joining again may yet cure.
const FIRST_WORD = 1500; // Doubles each time that it runs out, so that a slow network gets through too.
const SILENCE = 10_000; // The site sends a heartbeat every 4 seconds.
const TICK = 500;

/** `onView(view, first)` gets each event, and `onConnection` "live", "connecting", "offline" or "gone". */
export function follow(url, onView, onConnection) {
  let open = null;
  let retry, deadline;
  let patience = FIRST_WORD;
  let lastTick = Date.now();

  function close() {
    clearTimeout(retry);
    open?.abort();
    open = null;
  }

  async function connect() {
    close();
    if (document.hidden) return;
    const mine = (open = new AbortController());
    deadline = Date.now() + patience;
    let refused = false;
    try {
      const response = await fetch(url, { signal: mine.signal, cache: "no-store" });
      refused = [401, 403, 404].includes(response.status);
      if (response.ok) await read(response.body.getReader());
    } catch {
      // Whatever cut it off, the cure is the same.
    }
    if (open !== mine) return;
    close();
    onConnection(refused ? "gone" : "offline");
    retry = setTimeout(connect, refused ? SLOW_RETRY : RETRY);
  }

  async function read(reader) {
    const decoder = new TextDecoder();
    let rest = "";
    let first = true;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      deadline = Date.now() + SILENCE;
      patience = FIRST_WORD;
      const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
      rest = lines.pop();
      const latest = lines.filter((line) => line.startsWith("data: ")).pop();
      if (!latest) continue;
      onView(JSON.parse(latest.slice("data: ".length)), first);
      if (first) onConnection("live");
      first = false;
    }
  }

  function wake() {
    onConnection("connecting");
    connect();
  }

  // A sleeping phone drops its stream without a word, and does not always say that it woke. Its clock tells.
  setInterval(() => {
    const slept = Date.now() - lastTick > 6 * TICK;
    lastTick = Date.now();
    if (!open) return;
    if (slept) wake();
    else if (lastTick > deadline) {
      patience = Math.min(patience * 2, SILENCE);
      onConnection("offline");
      connect();
    }
  }, TICK);

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("pagehide", close);
  addEventListener("offline", connect);
  connect();

  return { reopen: connect };
}
