// Runs Biome and TypeScript's checker on the site's files that start with "// @ts-check", and on no others.

import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { resolve, sep } from "node:path";

const MARK = "// @ts-check";
const CONFIG = "node_modules/tsconfig.json";

const paths = ["collection", "companion", "config"].flatMap((top) => readdirSync(top, { recursive: true }).map((path) => resolve(top, path)));
const files = paths.filter((path) => path.endsWith(".js") && readFileSync(path, "utf8").startsWith(MARK));
const compilerOptions = {
  // Django serves every app's static folder as one, so imports cross them.
  rootDirs: [resolve("tests/js/types"), ...paths.filter((path) => path.endsWith(`${sep}static`))],
  // The mark switches checkJs on for its own file. The option itself would also reach every file that it imports.
  allowJs: true,
  noEmit: true,
  strict: false,
  module: "preserve",
  skipLibCheck: true,
  types: [],
  // The language of iOS 15 and Chromium 94, so that a later method such as findLast is an error.
  target: "es2021",
  lib: ["es2021", "dom", "dom.iterable"],
};
writeFileSync(CONFIG, JSON.stringify({ compilerOptions, files }));

const fails = (tool, ...given) => spawnSync(resolve("node_modules/.bin", tool), given, { stdio: "inherit" }).status !== 0;
const failures = [fails("biome", "lint", "--error-on-warnings", "--max-diagnostics=none", ...files), fails("tsc", "--project", CONFIG)];
process.exitCode = Number(failures.includes(true));
