// @ts-check
// The binder pockets that adding a photo will use, which the member can change.
import { Icon, html, useEffect, useState } from "../js/preact.js";
import { ask, complain } from "./api.js";
import { isBinder, placeOf } from "./filing.js";

/** @typedef {{ page: number, pocket: number }} Spot */
/** @typedef {Spot & { sighting: number }} Placed */
/** @typedef {{ looks_like_a_page: boolean, columns: number, pockets: Placed[], filled: (Spot & { name: string })[] }} Plan */

const SHIFTS = /** @type {const} */ ([["left", 0, -1], ["up", -1, 0], ["down", 1, 0], ["right", 0, 1]]);
const isAt = (/** @type {Spot} */ spot) => (/** @type {Spot} */ other) => spot.page === other.page && spot.pocket === other.pocket;

/**
 * The server's plan for these choices, or null outside a binder and while it is on its way, and a way to change it.
 * @param {any} photo
 * @param {any} filing
 * @returns {{ plan: Plan | null, isLoading: boolean, move: (pockets: Placed[]) => void }}
 */
export function usePockets(photo, filing) {
  const [held, setHeld] = useState(/** @type {{ question: string, plan: Plan | null } | null} */ (null));
  const due = (photo?.sightings ?? []).filter((/** @type {any} */ one) => one.due);
  const { place, page, keep_layout, already_counted } = filing;
  const query = new URLSearchParams({ place, keep_layout, already_counted, ...(page && { page }) });
  const question = isBinder(filing) && due.length ? `${query} ${due.map((/** @type {any} */ one) => one.id + one.card.id)}` : "";
  useEffect(() => {
    let isCurrent = true;
    if (question) {
      ask("GET", `${photo.id}/pockets/?${query}`)
        .catch((error) => complain(error))
        .then((plan) => isCurrent && setHeld({ question, plan: plan ?? null }));
    }
    return () => {
      isCurrent = false;
      setHeld((/** @type {any} */ old) => old && { ...old, question: "" });
    };
  }, [question]);
  const plan = (question && held?.plan) || null;
  return {
    plan,
    isLoading: Boolean(question) && held?.question !== question,
    move: (pockets) => plan && setHeld({ question, plan: { ...plan, pockets } }),
  };
}

/**
 * Every card a row or a column further, or null if one would leave its page.
 * @param {Plan} plan
 * @param {number} size
 * @param {number} down
 * @param {number} across
 */
function shifted({ pockets, columns }, size, down, across) {
  const moved = pockets.map((one) => ({ ...one, pocket: one.pocket + down * columns + across }));
  const staysInRow = pockets.every(({ pocket }) => ![-1, columns].includes(((pocket - 1) % columns) + across));
  return staysInRow && moved.every(({ pocket }) => pocket >= 1 && pocket <= size) ? moved : null;
}

/** @param {{ plan: Plan, move: (pockets: Placed[]) => void, photo: any, filing: any }} props */
export function Pockets({ plan, move, photo, filing }) {
  const [lifted, lift] = useState(/** @type {number | null} */ (null));
  const size = placeOf(filing).pockets;
  const pages = [...new Set(plan.pockets.map(({ page }) => page))].sort((one, other) => one - other);
  const shifts = SHIFTS.map(([way, down, across]) => ({ way, pockets: shifted(plan, size, down, across) }));

  function tap(/** @type {Spot} */ spot) {
    const from = plan.pockets.find(({ sighting }) => sighting === lifted);
    const there = plan.pockets.find(isAt(spot));
    lift(from ? null : (there?.sighting ?? null));
    if (!from) return;
    move(plan.pockets.map((one) => (one === from ? { ...one, ...spot } : one === there ? { ...from, sighting: one.sighting } : one)));
  }

  function pocket(/** @type {Spot} */ spot) {
    const id = plan.pockets.find(isAt(spot))?.sighting;
    const sighting = photo.sightings.find((/** @type {any} */ one) => one.id === id);
    const filled = plan.filled.find(isAt(spot));
    const holds = [sighting?.card?.name, filled && `filled by ${filled.name}`].filter(Boolean).join(", ") || "empty";
    return html`<button type="button" class="binder-pocket ${filled ? "is-filled" : ""}" aria-label="Page ${spot.page}, pocket ${spot.pocket}: ${holds}"
      aria-pressed=${sighting ? id === lifted : undefined} disabled=${!sighting && Boolean(filled)} onClick=${() => tap(spot)}>
      ${sighting && html`<img src=${sighting.crop_url} alt="" />`}<span>${filled?.name ?? spot.pocket}</span>
    </button>`;
  }

  return html`<section class="panel stack tight" aria-label="Pockets">
    <div class="pocket-pages">
      ${pages.map((page) => html`<div class="stack tight">
        <b>Page ${page}</b>
        <div class="pocket-page" style=${{ "--columns": plan.columns }}>
          ${Array.from({ length: size }, (_, at) => pocket({ page, pocket: at + 1 }))}
        </div>
      </div>`)}
    </div>
    ${plan.pockets.some((one) => plan.filled.some(isAt(one))) &&
    html`<p class="notice warning" role="alert">Some of these pockets are filled already. Move those cards, or choose another page.</p>`}
    <p class="muted small" role="status">${lifted ? "Now tap the pocket that it goes into." : "To move a card, tap it and then its pocket."}</p>
    ${shifts.some(({ pockets }) => pockets) && html`<div class="cluster">
      <span class="small">Move all</span>
      ${shifts.map(({ way, pockets }) => html`<button type="button" class="button square" aria-label="Move all ${way}"
        disabled=${!pockets} onClick=${() => pockets && move(pockets)}><${Icon} name=${way} /></button>`)}
    </div>`}
  </section>`;
}
