// Runs Biome and TypeScript's checker on the site's files that start with "// @ts-check", and on no others.

import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { resolve, sep } from "node:path";

const MARK = "// @ts-check";
// The table's screens draw whatever JSON the site sends them, which has no types here.
const SCREENS = [resolve("companion/table"), resolve("companion/computers")];
const FOR_SCREENS = { noImplicitAny: false, strictNullChecks: false };

const paths = ["collection", "companion", "config"].flatMap((top) => readdirSync(top, { recursive: true }).map((path) => resolve(top, path)));
const files = paths.filter((path) => path.endsWith(".js") && readFileSync(path, "utf8").startsWith(MARK));
const compilerOptions = {
  // Django serves every app's static folder as one, so imports cross them.
  rootDirs: [resolve("tests/js/types"), ...paths.filter((path) => path.endsWith(`${sep}static`))],
  // The mark switches checkJs on for its own file. The option itself would also reach every file that it imports.
  allowJs: true,
  noEmit: true,
  strict: true,
  module: "preserve",
  skipLibCheck: true,
  types: [],
  // The language of iOS 15 and Chromium 94, so that a later method such as findLast is an error.
  target: "es2021",
  lib: ["es2021", "dom", "dom.iterable"],
};

const fails = (tool, ...given) => spawnSync(resolve("node_modules/.bin", tool), given, { stdio: "inherit" }).status !== 0;

function failsTypes(some, options) {
  const config = "node_modules/tsconfig.json";
  writeFileSync(config, JSON.stringify({ compilerOptions: { ...compilerOptions, ...options }, files: some }));
  return fails("tsc", "--project", config);
}

const isScreen = (path) => SCREENS.some((folder) => path.startsWith(folder + sep));
const failures = [
  fails("biome", "lint", "--error-on-warnings", "--max-diagnostics=none", ...files),
  failsTypes(files.filter((path) => !isScreen(path)), {}),
  failsTypes(files.filter(isScreen), FOR_SCREENS),
];
process.exitCode = Number(failures.includes(true));
