// Starts the table screen from what its page carries.

import { openLink } from "../games/link.js";
import { html, render } from "../js/preact.js";
import { Table } from "./table.js";

const { game, view, pages, practice } = JSON.parse(document.getElementById("opening").textContent);
render(html`<${Table} link=${openLink(game, { view })} pages=${pages} practice=${practice} />`, document.getElementById("table"));
