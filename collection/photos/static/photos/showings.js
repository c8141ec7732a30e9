// @ts-check
// From the cards named in shot after shot to showings, each told once. A card counts again only after another took
// its place, or on proof that it left: a calm picture in between, with other colours, that shows nothing like it here or to the server.
import { likeness, recoloured } from "./stillness.js";

const GONE = 0.15; // The share of a card's area that must have changed colour.
const STILL_THERE = 0.8; // a likeness
const AS_NEAR = 0.6; // of the nearest card's area
const SAME_PLACE = 0.25; // of a card's size
const MAX_REMEMBERED = 20;

/** @typedef {{ id: string } & Record<string, any>} Card */
/** @typedef {{ card: Card | null, sure: boolean, candidates: Card[], corners: number[][] }} Seen */
/** @typedef {{ sample: import("./stillness.js").Sample, frame: () => Promise<Blob> }} Picture */
/** @typedef {Picture & { hold: number, isStill: boolean, size: number[], before: Picture | null }} Shot */
/** @typedef {Seen & { number: number, frame: () => Promise<Blob> }} Showing */
/**
 * A card that is taken to be in view.
 * @typedef {object} Followed
 * @property {number} number Of its showing.
 * @property {Seen} seen
 * @property {import("./stillness.js").Sample} sample
 * @property {number[][]} place Its corners, as shares of the picture.
 * @property {number} share How much of the picture it fills.
 * @property {Picture | null} away The picture since then in which it is least likely to be.
 * @property {boolean} [wasMissed] A still picture since then did not show it.
 * @property {boolean} isTold
 * @property {boolean} isAsked
 * @property {boolean} hasCompany It was seen beside another card, so it may be lying there while others hide it.
 */

const areaOf = (/** @type {Seen} */ { corners: [a, b, c, d] }) => Math.abs((c[0] - a[0]) * (d[1] - b[1]) - (d[0] - b[0]) * (c[1] - a[1])) / 2;
const idsOf = (/** @type {Seen} */ { card, sure, candidates }) => [card, ...(sure ? [] : candidates)].flatMap((one) => (one ? [one.id] : []));
const shareACard = (/** @type {Seen} */ one, /** @type {Seen} */ other) => idsOf(one).some((id) => idsOf(other).includes(id));

/** How far a card's corners have moved, in cards. */
function apart(/** @type {Seen} */ one, /** @type {Seen} */ other) {
  const distances = one.corners.map(([x, y], at) => Math.hypot(x - other.corners[at][0], y - other.corners[at][1]));
  return Math.max(...distances) / Math.sqrt(areaOf(one));
}

export class Showings {
  /**
   * @param {object} helpers
   * @param {(picture: Picture, cardId: string) => Promise<boolean>} helpers.hasTrace
   * @param {(showing: Showing) => void} helpers.onCard
   * @param {(showing: Showing) => void} helpers.onUnsure
   */
  constructor(helpers) {
    this.helpers = helpers;
    /** @type {Followed[]} */
    this.followed = [];
    this.count = 0;
  }

  /** Note a picture in which a card may have been out of view. */
  pass(/** @type {Picture | null} */ picture) {
    for (const one of this.followed) {
      if (picture && (!one.away || recoloured(one.sample, picture.sample) > recoloured(one.sample, one.away.sample))) one.away = picture;
    }
  }

  /** Somebody has answered the question about the card in view, so naming it later is no news. */
  settle(number = 0) {
    for (const one of this.followed) one.isTold ||= number ? one.number === number : one.isAsked;
  }

  /**
   * @param {Shot} shot
   * @param {Seen[]} cards Nearest first.
   */
  async read(shot, cards) {
    this.pass(shot.before);
    const sure = cards.filter((seen) => seen.sure);
    /** @type {Followed[]} */
    const present = [];
    for (const seen of sure.length ? sure : cards.slice(0, 1)) {
      const earlier = this.match(seen, cards, present);
      const isResting = earlier?.hasCompany && apart(earlier.seen, seen) < SAME_PLACE;
      const same = earlier && (isResting || !(await this.hasLeft(earlier, seen))) ? earlier : null;
      const one = same ?? { number: ++this.count, seen, sample: shot.sample, place: [], share: 0, away: null, isTold: false, isAsked: false, hasCompany: false };
      if (seen.sure || !one.seen.sure) one.seen = seen;
      const [width, height] = shot.size;
      one.place = seen.corners.map(([x, y]) => [x / width, y / height]);
      Object.assign(one, { sample: shot.sample, share: areaOf(seen) / width / height, away: null, hasCompany: isResting || cards.length > 1 });
      this.followed = [one, ...this.followed.filter((other) => other !== earlier)].slice(0, MAX_REMEMBERED);
      present.push(one);
      if (one.isTold || (isResting && one.seen.sure && !one.isAsked) || areaOf(seen) < AS_NEAR * areaOf(cards[0])) continue;
      if (seen.sure) {
        one.isTold = true;
        this.helpers.onCard({ ...seen, number: one.number, frame: shot.frame });
      } else if (same && !one.isAsked) {
        // Only at the second doubt: the first is often a picture that had not come into focus.
        one.isAsked = true;
        this.helpers.onUnsure({ ...seen, number: one.number, frame: shot.frame });
      }
    }
    if (shot.isStill) this.pass(shot);
    for (const one of present) one.away = null;
    if (sure.length) this.followed = this.followed.filter((one) => present.includes(one) || one.hasCompany);
    for (const one of this.followed) one.wasMissed = !present.includes(one) && (one.wasMissed || shot.isStill);
  }

  /**
   * The card in view that this may be.
   * @param {Seen} seen
   * @param {Seen[]} cards
   * @param {Followed[]} taken
   */
  match(seen, cards, taken) {
    const isAlike = (/** @type {Seen} */ one, /** @type {Seen} */ other) =>
      (!one.sure && !other.sure) || shareACard(one, other);
    const isNearerAnother = (/** @type {Followed} */ one) =>
      cards.some((other) => other.sure && isAlike(other, one.seen) && apart(one.seen, other) < apart(one.seen, seen));
    return this.followed
      .filter((one) => !taken.includes(one) && isAlike(seen, one.seen) && !(seen.sure && isNearerAnother(one)))
      .sort((one, other) => apart(one.seen, seen) - apart(other.seen, seen))[0];
  }

  async hasLeft(/** @type {Followed} */ one, /** @type {Seen} */ seen) {
    if (!one.away || recoloured(one.sample, one.away.sample) < GONE * one.share) return false;
    if (likeness(one.sample, one.place, one.away.sample) > STILL_THERE) return false;
    // A card that is not known leaves no trace to look for.
    if (!seen.sure && !one.seen.sure) return one.wasMissed || !shareACard(seen, one.seen);
    return !(await this.helpers.hasTrace(one.away, idsOf(seen.sure ? seen : one.seen)[0]));
  }
}
