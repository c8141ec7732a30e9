// @ts-check
import assert from "node:assert/strict";
import { test } from "node:test";
import { Showings } from "../../collection/photos/static/photos/showings.js";

const at = (/** @type {number} */ x, size = 100) => [[x, 0], [x + size, 0], [x + size, size], [x, size]];
const sure = (/** @type {string} */ id, x = 0, size = 100) => ({ card: { id }, sure: true, candidates: [{ id }], corners: at(x, size) });
const unsure = (/** @type {string[]} */ ...ids) => ({ card: null, sure: false, candidates: ids.map((id) => ({ id })), corners: at(0) });

/**
 * What is told of these shots. An empty one has other colours; "blurred" has too, but the card is still in it.
 * @param {(import("../../collection/photos/static/photos/showings.js").Seen[] | "blurred" | "answered")[]} shots
 */
async function told(...shots) {
  /** @type {string[]} */
  const news = [];
  const showings = new Showings({
    hasTrace: async ({ sample }) => shots[sample.at] === "blurred",
    onCard: ({ card }) => news.push(card?.id ?? ""),
    onUnsure: () => news.push("?"),
  });
  for (const [number, shot] of shots.entries()) {
    const cards = Array.isArray(shot) ? shot : [];
    const sample = { at: number, cells: new Float32Array(768), colours: Float32Array.of(cards.length ? 1 : 0, cards.length ? 0 : 1) };
    if (shot === "answered") showings.settle();
    else await showings.read({ sample, frame: async () => new Blob(), hold: number, isStill: shot !== "blurred", size: [200, 200], before: null }, cards);
  }
  return news.join(" ");
}

test("a card counts once however it is moved or blurred, and again once it has left", async () => {
  assert.equal(await told([sure("a")], [sure("a", 90)], "blurred", [sure("a")], [unsure("b", "a")], [unsure("a")], [sure("a")]), "a");
  assert.equal(await told([sure("a")], [], [sure("a")]), "a a");
  assert.equal(await told([sure("a")], [sure("b")], [sure("a")]), "a b a");
});

test("a card that lies in view is not counted again when a held one has hidden it", async () => {
  assert.equal(await told([sure("a")], [sure("b", 150), sure("a")], [sure("c")], [sure("a")]), "a b c");
});

test("a card far behind the held one counts only when it is brought up", async () => {
  const behind = sure("a", 200, 50);
  assert.equal(await told([sure("b"), behind], [behind]), "b");
  assert.equal(await told([sure("b"), behind], [sure("a")]), "b a");
});

test("two copies held side by side are two", async () => {
  assert.equal(await told([sure("a")], [sure("a", 150), sure("a")], [sure("a"), sure("a", 150)]), "a a");
});

test("a doubt is asked about once, and a card that was answered for is not told as well", async () => {
  const doubt = [unsure("a", "b")];
  assert.equal(await told(doubt, [sure("a")]), "a");
  assert.equal(await told(doubt, doubt, "blurred", doubt, doubt, [sure("a")]), "? a");
  assert.equal(await told(doubt, doubt, "answered", [sure("a")]), "?");
  assert.equal(await told(doubt, doubt, [], doubt, doubt), "? ?");
});
