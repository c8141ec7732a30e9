// @ts-check
import assert from "node:assert/strict";
import { test } from "node:test";
import { SAMPLE, Stillness, likeness, sampleOf } from "../../collection/photos/static/photos/stillness.js";

/**
 * The steps taken for samples 50 ms apart, of a white card at these places on black, or of no card.
 * @param {Stillness} stillness
 * @param {number} start
 * @param {([left: number, width: number] | null)[]} cards
 */
function steps(stillness, start, cards) {
  return cards.flatMap((card, number) => {
    const isOn = (/** @type {number} */ x) => card && x >= card[0] && x < card[0] + card[1];
    const pixels = Uint8Array.from({ length: 4 * SAMPLE.width * SAMPLE.height }, (_, at) => (isOn((at >> 2) % SAMPLE.width) ? 255 : 0));
    return stillness.see(sampleOf(pixels, start + 50 * number), false) ?? [];
  });
}

test("a card is shot once it keeps still, and not while it moves", () => {
  const stillness = new Stillness();
  assert.deepEqual(steps(stillness, 0, [[0, 30], [10, 30], [20, 30], [30, 30], [40, 30]]), []);
  assert.deepEqual(steps(stillness, 250, Array(6).fill([40, 30])), ["shoot"]);
});

test("only a calm picture is kept as a sign that the card has gone", () => {
  const stillness = new Stillness();
  steps(stillness, 0, Array(6).fill([40, 30]));
  assert.deepEqual(steps(stillness, 300, [[0, 20], [25, 15], [50, 20], [75, 15], [0, 20]]), []);
  assert.deepEqual(steps(stillness, 550, Array(4).fill(null)), ["keep"]);
});

test("a card is found again wherever it has moved, and not once it has gone", () => {
  const striped = (/** @type {number} */ left) => {
    const shade = (/** @type {number} */ x) => (x >= left && x < left + 30 ? ((x - left) * 37) % 250 : 90);
    return sampleOf(Uint8Array.from({ length: 4 * SAMPLE.width * SAMPLE.height }, (_, at) => shade((at >> 2) % SAMPLE.width)), 0);
  };
  const place = [[0.25, 0.2], [0.56, 0.2], [0.56, 0.8], [0.25, 0.8]];
  assert.deepEqual([60, -9, 200].map((left) => likeness(striped(24), place, striped(left)) > 0.8), [true, true, false]);
});
