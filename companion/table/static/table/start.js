// @ts-check
// Starts a screen from what its page carries. Until it is drawn, the page says what an older browser needs.

import { html, render, useErrorBoundary } from "../js/preact.js";

export const opening = JSON.parse(document.getElementById("opening").textContent);

function Guarded({ children }) {
  const [error] = useErrorBoundary((fault) => console.error(fault));
  if (!error) return children;
  return html`<p class="notice error unopened" role="alert">This screen could not be drawn. Nothing is lost: <a href=${location.pathname}>open it again</a>.</p>`;
}

/** @type {(screen: import("preact").ComponentChild) => void} */
export function start(screen) {
  document.getElementById("unopened").remove();
  render(html`<${Guarded}>${screen}<//>`, document.getElementById("screen"));
}
