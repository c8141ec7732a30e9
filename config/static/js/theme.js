// Applies the saved theme. It is a blocking script in <head>, so the first paint already has the right colours.
(() => {
  const KEY = "animayhem.theme";
  const systemIsLight = matchMedia("(prefers-color-scheme: light)");
  let choice = "auto";
  try {
    choice = localStorage.getItem(KEY) ?? choice;
  } catch {
    // Storage is blocked: a choice lasts until the next page.
  }

  function apply() {
    const light = choice === "light" || (choice !== "dark" && systemIsLight.matches);
    document.documentElement.dataset.theme = light ? "light" : "dark";
    document.documentElement.dataset.chosenTheme = choice; // For a switch that is drawn later.
    for (const button of document.querySelectorAll("[data-theme-choice]")) {
      button.setAttribute("aria-pressed", button.dataset.themeChoice === choice);
    }
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-theme-choice]");
    if (!button) return;
    choice = button.dataset.themeChoice;
    apply();
    try {
      localStorage.setItem(KEY, choice);
    } catch {
      // As above.
    }
  });
  systemIsLight.addEventListener("change", apply);
  document.addEventListener("DOMContentLoaded", apply);
  apply();
})();
