import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";

import { openOutbox } from "../../companion/games/static/games/outbox.js";
import { openTaps } from "../../companion/games/static/games/taps.js";
import { emptyStorage } from "./storage.js";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

/** A site that logs each id once. `network` is "up", "down", or "deaf" for one that loses the answers. */
function table() {
  const game = { network: "up", turn: 1, log: [{ id: "bens", revision: 1, turn: 1, command: { do: "heal" } }], refuse: null };
  const view = () => ({ version: game.log.length, turn: game.turn, history: [...game.log], undo: { entry: game.log.length } });
  const lost = { status: 0, body: {} };
  let ids = 0;
  const site = {
    newId: () => `tap${++ids}`,
    reason: ({ body }) => body.message ?? "Broken.",
    onLost() {},
    onChange() {},
    history: async () => (game.network === "up" ? { status: 200, body: { lines: game.log } } : lost),
    async post({ id, command, madeIn }) {
      if (game.network === "down") return lost;
      const refusal = game.refuse?.(command);
      if (refusal) return refusal;
      if (!game.log.some((line) => line.id === id)) {
        game.log.push({ id, command, madeIn, revision: game.log.length + 1, turn: game.turn });
        if (command.do === "end_turn") game.turn++;
      }
      return game.network === "up" ? { status: 200, body: { ...view(), entry: game.log.find((line) => line.id === id).revision } } : lost;
    },
  };
  const taps = openTaps(openOutbox(1, emptyStorage), site, view());
  taps.connected("live");

  async function network(state) {
    game.network = state;
    taps.connected(state === "up" ? "live" : "offline");
    await settled();
  }

  return { game, taps, network, played: () => game.log.slice(1).map((line) => line.command) };
}

async function settled() {
  for (let round = 0; round < 4; round++) {
    await new Promise(setImmediate);
    mock.timers.tick(500);
  }
  await new Promise(setImmediate);
}

test("taps made while cut off go out in order, and one whose answer is lost counts once", async () => {
  const { taps, network, played } = table();
  await network("deaf");
  const outcomes = [taps.send({ do: "damage" }), taps.send({ do: "heal" })];
  await settled();
  await network("up");
  assert.deepEqual(played(), [{ do: "damage" }, { do: "heal" }]);
  assert.deepEqual((await Promise.all(outcomes)).map(({ ok }) => ok), [true, true]);
});

test("taps that are undone while cut off never reach the game", async () => {
  const { taps, network, played } = table();
  await network("down");
  taps.send({ do: "show" });
  taps.send({ do: "damage" });
  await settled();
  taps.undo();
  taps.undo();
  await network("up");
  assert.deepEqual([played(), taps.now().pending, taps.now().refusals], [[], [], []]);
});

test("an undone tap that had got through is taken back, before what came after it", async () => {
  const { taps, network, played } = table();
  await network("deaf");
  taps.send({ do: "damage" });
  await settled();
  taps.undo();
  taps.send({ do: "heal" });
  await network("up");
  assert.deepEqual(played(), [{ do: "damage" }, { do: "undo", entry: 2 }, { do: "heal" }]);
});

test("a second undo while cut off takes back nobody else's action", async () => {
  const { taps, network, played } = table();
  await network("down");
  taps.send({ do: "damage" });
  taps.undo();
  assert.equal(taps.now().canUndo, false);
  taps.undo();
  await network("up");
  assert.deepEqual(played(), []);
});

test("two quick undos name one entry once", async () => {
  const { taps, played } = table();
  taps.undo();
  taps.undo();
  await settled();
  assert.deepEqual(played(), [{ do: "undo", entry: 1 }]);
});

test("a tap behind this device's own End turn is meant for the next turn", async () => {
  const { game, taps, network } = table();
  await network("down");
  for (const verb of ["damage", "end_turn", "heal"]) taps.send({ do: verb });
  await network("up");
  assert.deepEqual(game.log.slice(1).map((line) => line.madeIn), [1, 1, 2]);
});

test("a late tap can be sent again only if the site says that it would mean the same", async () => {
  const { game, taps, played } = table();
  game.refuse = (command) => ({ status: 409, body: { message: "Late.", late: true, resendable: command.do === "damage" } });
  taps.send({ do: "move" });
  taps.send({ do: "damage" });
  await settled();
  const { refusals } = taps.now();
  assert.deepEqual(refusals.map((tap) => tap.forcible), [false, true]);
  game.refuse = null;
  await taps.force(refusals[1].id);
  assert.deepEqual(played(), [{ do: "damage", turn: undefined }]);
});

test("a tap that keeps breaking the site is given up, and those behind it go on", async () => {
  const { game, taps, played } = table();
  game.refuse = (command) => command.do === "slay" && { status: 500, body: {} };
  taps.send({ do: "slay" });
  taps.send({ do: "heal" });
  await settled();
  assert.deepEqual([played(), taps.now().refusals.map((tap) => tap.message)], [[{ do: "heal" }], ["Broken."]]);
});
