// @ts-check
// The taps that have not been saved yet, and those that were refused, kept through a reload.
// Each has a key of its own, so that two tabs never overwrite each other's.

/**
 * @typedef {object} Tap
 * @property {string} id
 * @property {any} command
 * @property {string} label
 * @property {number} order
 * @property {boolean} [sent] It has left this device at least once, so the site may have it.
 * @property {boolean} [withdrawn] It was undone after it was sent, so it is never sent again.
 * @property {number} [madeIn] The turn that it was meant for.
 * @property {string} [message] Why it was refused.
 * @property {string | null} [refused] The rule that it breaks.
 * @property {boolean} [forcible]
 * @property {boolean} [resendable] It was only late, and would mean the same now.
 */

/**
 * @param {string | number} name
 * @param {() => Storage} storage Asking for it can throw, where it is switched off.
 */
export function openOutbox(name, storage = () => localStorage) {
  const prefix = `animayhem:game:${name}:tap:`;
  /** @type {Map<string, Tap>} */
  const taps = new Map();

  /** @param {(storage: Storage) => void} use */
  function stored(use) {
    try {
      use(storage());
    } catch {
      // Storage is full or switched off. The taps then last as long as the page.
    }
  }

  stored((kept) => {
    const keys = Array.from({ length: kept.length }, (_, index) => kept.key(index) ?? "");
    const found = keys.filter((key) => key.startsWith(prefix)).map((key) => JSON.parse(kept.getItem(key) ?? "null"));
    // Another tab may have removed one meanwhile.
    for (const tap of found) if (tap) taps.set(tap.id, tap);
  });

  /** @param {Tap} tap */
  function put(tap) {
    taps.set(tap.id, tap);
    stored((kept) => kept.setItem(prefix + tap.id, JSON.stringify(tap)));
  }

  return {
    /** @param {Omit<Tap, "order"> & {order?: number}} tap */
    add: (tap) => put({ order: Math.max(Date.now(), ...[...taps.values()].map((each) => each.order + 1)), ...tap }),
    /** @type {(id: string, changes: Partial<Tap>) => void} */
    change(id, changes) {
      const tap = taps.get(id);
      if (tap) put({ ...tap, ...changes });
    },
    /** @param {string} id */
    remove(id) {
      taps.delete(id);
      stored((kept) => kept.removeItem(prefix + id));
    },
    /** @param {string} id */
    get: (id) => taps.get(id),
    pending: () => [...taps.values()].filter((tap) => !tap.message).sort((one, other) => one.order - other.order),
    refusals: () => [...taps.values()].filter((tap) => tap.message),
  };
}
