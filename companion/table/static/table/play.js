// @ts-check
// The table screen's page.

import { openLink } from "../games/link.js";
import { html } from "../js/preact.js";
import { absorbDoubleTaps } from "./double_taps.js";
import { opening, start } from "./start.js";
import { Table } from "./table.js";

const { game, view, pages, practice, rules } = opening;
absorbDoubleTaps();
start(html`<${Table} link=${openLink(game, { view })} pages=${pages} practice=${practice} rules=${rules} />`);
