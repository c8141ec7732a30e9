// Preact, its hooks and the html`…` tag in one import.
import htm from "../vendor/htm/htm.js";
import { h } from "../vendor/preact/preact.js";

export { Fragment, createContext, h, render } from "../vendor/preact/preact.js";
export * from "../vendor/preact/hooks.js";

export const html = htm.bind(h);

/** An icon from components/icons.html. */
export const Icon = ({ name }) => html`<svg class="icon" aria-hidden="true"><use href="#i-${name}" /></svg>`;
