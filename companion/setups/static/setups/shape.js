// The shape editor is one tab stop, and the arrow keys move about in it.

const grid = document.querySelector(".shape-grid");
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function makeTabStop(square) {
  for (const other of grid.querySelectorAll("input")) other.tabIndex = other === square ? 0 : -1;
}

grid.addEventListener("focusin", ({ target }) => makeTabStop(target));
grid.addEventListener("keydown", (event) => {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  const [x, y] = event.target.value.split(",").map((number, axis) => Number(number) + STEPS[event.key][axis]);
  grid.querySelector(`[value="${x},${y}"]`)?.focus();
});

makeTabStop(grid.querySelector(":checked") ?? grid.querySelector("input"));
