import assert from "node:assert/strict";
import { test } from "node:test";

import { openOutbox } from "../../companion/games/static/games/outbox.js";
import { emptyStorage } from "./storage.js";

const ids = (taps) => taps.map((tap) => tap.id);

test("taps come back in order after a reload, and only those of their own game", () => {
  const storage = emptyStorage();
  const outbox = openOutbox(1, () => storage);
  for (const id of "abcd") outbox.add({ id });
  openOutbox(12, () => storage).add({ id: "elsewhere" });
  outbox.remove("b");
  outbox.change("c", { message: "Refused." });
  const reloaded = openOutbox(1, () => storage);
  assert.deepEqual([ids(reloaded.pending()), ids(reloaded.refusals())], [["a", "d"], ["c"]]);
});

test("two tabs keep each other's taps", () => {
  const storage = emptyStorage();
  const tabs = [openOutbox(1, () => storage), openOutbox(1, () => storage)];
  tabs[0].add({ id: "a" });
  tabs[1].add({ id: "b" });
  assert.deepEqual(ids(openOutbox(1, () => storage).pending()).sort(), ["a", "b"]);
});

test("changing a tap that has gone does not bring it back", () => {
  const outbox = openOutbox(1, emptyStorage);
  outbox.change("a", { sent: true });
  assert.deepEqual(outbox.pending(), []);
});

test("with storage switched off, taps last as long as the page", () => {
  const outbox = openOutbox(1, () => {
    throw new Error("SecurityError");
  });
  outbox.add({ id: "a" });
  assert.deepEqual(ids(outbox.pending()), ["a"]);
});
