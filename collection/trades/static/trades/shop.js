// @ts-check
// The page for the card shop: its search, its ticks, and the list that Import reads. It is put inside that page.

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
const { key, made } = /** @type {Record<string, string>} */ (document.body.dataset);
/** @param {string} text */
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N} ]/gu, "");
const rows = [...byId("cards").children].map((item) => ({
  item,
  id: item.dataset.id,
  name: item.dataset.name,
  words: fold(item.dataset.words).replaceAll(" ", ""),
  box: item.querySelector("input"),
}));

/** @typedef {(typeof rows)[number]} Row */
/** @typedef {Record<string, {name: string, copies: number}>} Ticks */
/** @type {{ticks: Ticks, since: string}} */
let kept = { ticks: {}, since: made };

function load() {
  try {
    kept = JSON.parse(localStorage.getItem(key) ?? "null") ?? kept;
    localStorage.setItem(key, JSON.stringify(kept));
    byId("limited").hidden = true;
  } catch {
    byId("limited").hidden = false;
    byId("limited").textContent = "This browser cannot keep your ticks. Copy “My list” before you close the page.";
  }
}

/** Changes the ticks as they are stored now, which another tab may have added to.
 * @param {(ticks: Ticks) => void} change */
function update(change) {
  if (byId("limited").hidden) load();
  if (!Object.keys(kept.ticks).length) kept.since = made;
  change(kept.ticks);
  try {
    localStorage.setItem(key, JSON.stringify(kept));
  } catch {
    byId("limited").hidden = false;
    byId("limited").textContent = "Your last tick could not be kept. Copy “My list” before you close the page.";
  }
  draw();
}

/** @type {(row: Row, copies: (before: number) => number) => void} */
function count(row, copies) {
  update((ticks) => {
    const now = copies(ticks[row.id]?.copies ?? 0);
    if (now > 0) ticks[row.id] = { name: row.name, copies: now };
    else delete ticks[row.id];
  });
}

/** @param {Row} row */
function counterFor(row) {
  /** @type {(sign: string, label: string, by: number) => HTMLElement} */
  const button = (sign, label, by) => {
    const one = Object.assign(document.createElement("button"), { textContent: sign });
    one.setAttribute("aria-label", `${label} ${row.name}`);
    one.addEventListener("click", () => count(row, (copies) => copies + by));
    return one;
  };
  const counter = Object.assign(document.createElement("div"), { className: "count" });
  counter.append(button("−", "One fewer", -1), document.createElement("output"), button("+", "One more", 1));
  return row.item.appendChild(counter);
}

function draw() {
  for (const row of rows) {
    const tick = kept.ticks[row.id];
    const counter = row.item.querySelector(".count");
    row.box.checked = Boolean(tick);
    if (tick) (counter ?? counterFor(row)).querySelector("output").textContent = `${tick.copies} found`;
    else counter?.remove();
  }
  const ticks = Object.entries(kept.ticks);
  const lines = ticks.map(([id, { name, copies }]) => `${copies}x ${name} [${id}]\n`);
  const text = `# Ticked at the card shop, on the page of ${kept.since}\n${lines.join("")}`;
  byId("text").value = text;
  byId("save").href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  byId("ticked").textContent = ticks.reduce((sum, [, { copies }]) => sum + copies, 0);
  byId("earlier").hidden = !ticks.length || kept.since === made;
  byId("copy").textContent = "Copy";
}

/** A search looks at every card, since "Do I have this?" is asked of cards that no filter shows. */
function search() {
  const words = fold(byId("search").value).split(" ").filter(Boolean);
  for (const row of rows) row.item.hidden = !words.every((word) => row.words.includes(word));
  byId("cards").classList.toggle("searching", words.length > 0);
  byId("none").textContent = rows.every((row) => row.item.hidden) ? "No card matches. Try fewer letters." : "";
  scrollTo(0, 0);
}

for (const row of rows) row.box.addEventListener("change", () => count(row, () => Number(row.box.checked)));
for (const filter of document.querySelectorAll(".filter")) {
  filter.addEventListener("click", () => {
    byId("search").value = "";
    search();
  });
}
byId("search").addEventListener("input", search);
byId("open").addEventListener("click", () => {
  byId("list").hidden = !byId("list").hidden;
  byId("open").setAttribute("aria-expanded", !byId("list").hidden);
});
byId("copy").addEventListener("click", () => {
  byId("text").select();
  // The clipboard API needs HTTPS, which a file does not have.
  if (document.execCommand("copy")) byId("copy").textContent = "Copied";
});
byId("clear").addEventListener("click", () => {
  if (!confirm("Clear every tick? Import the list first.")) return;
  update(() => {
    kept.ticks = {};
  });
});
addEventListener("storage", () => {
  kept = JSON.parse(localStorage.getItem(key) ?? "null") ?? kept;
  draw();
});

byId("bar").hidden = false;
load();
draw();

export {};
