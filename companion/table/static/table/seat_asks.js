// @ts-check
// A phone's request for a taken seat. The host is asked on whichever screen they have open.

import { html } from "../js/preact.js";
import { toast } from "../js/toasts.js";
import { listed } from "./wording.js";

export function SeatAsks({ asks, link }) {
  const answer = (ask, agreed) => link.answer(ask, agreed).catch((error) => toast(error.message, "error"));
  return asks.map((ask) => html`
    <div key=${ask.phone} class="notice note warning" role="alert">
      <p>${ask.name} asks to play as ${listed(ask.seats)}.</p>
      <div class="cluster">
        <button type="button" class="button small sunny" onClick=${() => answer(ask, true)}>Allow</button>
        <button type="button" class="button small" onClick=${() => answer(ask, false)}>Refuse</button>
      </div>
    </div>`);
}
