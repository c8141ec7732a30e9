// The taps that have not been saved yet, and those that were refused, kept through a reload.
// Each has a key of its own, so that two tabs never overwrite each other's.

export function openOutbox(gameId) {
  const prefix = `animayhem:game:${gameId}:tap:`;
  const taps = new Map();

  // Storage may be full or switched off. The taps then last as long as the page.
  function stored(use) {
    try {
      use(localStorage);
    } catch {}
  }

  stored((storage) => {
    const found = Object.keys(storage).filter((key) => key.startsWith(prefix)).map((key) => JSON.parse(storage.getItem(key)));
    for (const tap of found.sort((one, other) => one.order - other.order)) taps.set(tap.id, tap);
  });

  function put(tap) {
    taps.set(tap.id, tap);
    stored((storage) => storage.setItem(prefix + tap.id, JSON.stringify(tap)));
  }

  return {
    add: (tap) => put({ ...tap, order: Math.max(Date.now(), ...[...taps.values()].map((each) => each.order + 1)) }),
    change: (tap, changes) => put({ ...tap, ...changes }),
    remove(id) {
      taps.delete(id);
      stored((storage) => storage.removeItem(prefix + id));
    },
    get: (id) => taps.get(id),
    pending: () => [...taps.values()].filter((tap) => !tap.message),
    refusals: () => [...taps.values()].filter((tap) => tap.message),
  };
}
