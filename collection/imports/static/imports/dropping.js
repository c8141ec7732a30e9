// A file dropped anywhere on the page is previewed, instead of being opened by the browser.

const zone = document.querySelector(".dropzone");
const input = zone.querySelector("input");

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("over", name === "dragover");
    if (name !== "drop") return;
    input.files = event.dataTransfer.files;
    input.form.requestSubmit();
  });
}
