// @ts-check
// Choosing the moments at which a camera's picture is worth reading. It sees only tiny samples, and knows no cards.

export const SAMPLE = { width: 96, height: 72 };
const CELL = 3; // pixels of a sample a side
const CELL_DIFFERS = 18; // in brightness
const LEAST_CELLS = 40; // Fewer would look like too many things.
const LEAST_INSIDE = 0.6; // of a part that is sought
// Shares of the cells:
const TREMOR = 0.04;
const DRIFT = 0.1;
const CALM = 0.12;
// Milliseconds:
const STILL_FOR = 180;
const SHOTS_AT = [0, 400, 1000, 2200]; // Later ones give the focus and the glare a chance to change.
const SHAKY_AFTER = 700;
const CALM_FOR = 110;
const STARVED = 250; // With samples as far apart as this, a short calm cannot be seen.

/** @typedef {{ at: number, cells: Float32Array, colours: Float32Array }} Sample */

/**
 * @param {ArrayLike<number>} rgba
 * @param {number} at
 * @returns {Sample}
 */
export function sampleOf(rgba, at) {
  const { width, height } = SAMPLE;
  const cells = new Float32Array((width * height) / CELL ** 2);
  const colours = new Float32Array(64);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [red, green, blue] = [rgba[4 * pixel], rgba[4 * pixel + 1], rgba[4 * pixel + 2]];
    const cell = Math.floor(pixel / width / CELL) * (width / CELL) + Math.floor((pixel % width) / CELL);
    cells[cell] += (red + 2 * green + blue) / 4 / CELL ** 2;
    colours[(red >> 6) * 16 + (green >> 6) * 4 + (blue >> 6)] += 1 / (width * height);
  }
  return { at, cells, colours };
}

/** The share of the picture whose colours are new. Moving a card about hardly changes it; taking it away does. */
export function recoloured(/** @type {Sample} */ one, /** @type {Sample} */ other) {
  return one.colours.reduce((sum, share, bin) => sum + Math.max(share - other.colours[bin], 0), 0);
}

/**
 * How like a part of one sample is anything in another, from 0 to 1. Blur does not show at this size, and a card's own
 * glare and the thumb on it are part of what is sought.
 * @param {Sample} one
 * @param {number[][]} corners Of the part, as shares of the picture's width and height.
 * @param {Sample} other
 */
export function likeness(one, corners, other) {
  const [columns, rows] = [SAMPLE.width / CELL, SAMPLE.height / CELL];
  const [[left, right], [top, bottom]] = [columns, rows].map((cells, axis) =>
    corners.map((corner) => Math.min(Math.max(Math.round(corner[axis] * cells), 0), cells)).sort((a, b) => a - b).slice(1, 3),
  );
  let best = 0;
  for (let down = -rows; down <= rows; down++) {
    for (let across = -columns; across <= columns; across++) {
      let [count, sumHere, sumThere, squares, products] = [0, 0, 0, 0, 0];
      for (let y = Math.max(top, -down); y < Math.min(bottom, rows - down); y++) {
        for (let x = Math.max(left, -across); x < Math.min(right, columns - across); x++) {
          const [here, there] = [one.cells[y * columns + x], other.cells[(y + down) * columns + x + across]];
          count++;
          sumHere += here;
          sumThere += there;
          squares += here * here + there * there;
          products += here * there;
        }
      }
      if (count < Math.max(LEAST_INSIDE * (right - left) * (bottom - top), LEAST_CELLS)) continue;
      best = Math.max(best, (2 * (products - (sumHere * sumThere) / count)) / (squares - (sumHere ** 2 + sumThere ** 2) / count + 1));
    }
  }
  return best;
}

function moved(/** @type {Sample} */ one, /** @type {Sample} */ other) {
  return one.cells.filter((value, cell) => Math.abs(value - other.cells[cell]) > CELL_DIFFERS).length / one.cells.length;
}

/** A hold is a stretch of time in which the picture keeps still. Each has a few shots, and a number. */
export class Stillness {
  constructor() {
    /** @type {Sample[]} */
    this.recent = [];
    /** @type {{ start: Sample, shots: number } | null} */
    this.holding = null;
    /** @type {Sample | null} */
    this.lastShot = null;
    this.lastStill = 0;
    this.hold = 0;
    this.furthest = 0;
  }

  /**
   * What to do with the picture that this sample is of: "shoot" has it read, and "keep" holds on to it as the one
   * since the last shot in which that shot's card is least likely to be.
   * @param {Sample} sample
   * @param {boolean} isIdle Whether there is time to read a picture that is not still.
   * @returns {"shoot" | "keep" | null}
   */
  see(sample, isIdle) {
    while (this.recent.length > 1 && sample.at - this.recent[1].at >= STILL_FOR) this.recent.shift();
    const before = this.recent[this.recent.length - 1];
    const isStill = before && sample.at - this.recent[0].at >= STILL_FOR && this.recent.every((one) => moved(one, sample) < TREMOR);
    this.recent.push(sample);
    if (isStill || !before) this.lastStill = sample.at;
    if (!isStill || (this.holding && moved(this.holding.start, sample) > DRIFT)) this.holding = null;
    if (isStill && !this.holding) {
      this.holding = { start: sample, shots: 0 };
      this.hold++;
    }
    if (this.holding && sample.at - this.holding.start.at >= SHOTS_AT[this.holding.shots]) {
      this.holding.shots++;
      return this.shoot(sample);
    }
    // A shaky hand, or somebody moving behind it, must not keep a card from being read.
    if (isIdle && sample.at - Math.max(this.lastStill, this.lastShot?.at ?? 0) >= SHAKY_AFTER) {
      this.hold++;
      return this.shoot(sample);
    }
    if (!this.lastShot) return null;
    // A card that is being shaken is too blurred to find, so only a calm picture can show that it has gone.
    const earlier = this.recent.filter((one) => sample.at - one.at >= CALM_FOR).pop();
    if (!earlier || (sample.at - before.at < STARVED && moved(earlier, sample) > CALM)) return null;
    const distance = recoloured(this.lastShot, sample);
    if (distance <= this.furthest) return null;
    this.furthest = distance;
    return "keep";
  }

  haveEnough(/** @type {number} */ hold) {
    if (this.holding && hold === this.hold) this.holding.shots = SHOTS_AT.length;
  }

  /** @returns {"shoot"} */
  shoot(/** @type {Sample} */ sample) {
    this.lastShot = sample;
    this.furthest = 0;
    return "shoot";
  }
}
