#!/usr/bin/env -S npx --yes -p @mdn/browser-compat-data@8.1.9 -p css-tree@3.2.1 -p acorn@8.19.2 node
// Lists what the pages use and the oldest supported browsers lack, by MDN's compatibility data.
// It takes files or folders, and without any checks src. A line that follows "compat-ignore: REASON" is let through.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { cssFeatures } from "./css.mjs";
import { isHarmless, lacking } from "./data.mjs";
import { markupFeatures } from "./markup.mjs";
import { scriptFeatures } from "./scripts.mjs";

// Each yields `{ line, path }`, where the path leads to a feature of the data. Unknown paths are fine.
const READERS = {
  ".css": cssFeatures,
  ".js": scriptFeatures,
  ".html": markupFeatures,
  ".svg": markupFeatures,
};

function filesOf(place) {
  if (!statSync(place).isDirectory()) return [place];
  return readdirSync(place, { recursive: true }).map((name) => join(place, name));
}

function* faultsOf(file) {
  const text = readFileSync(file, "utf8");
  const lines = text.split("\n");
  try {
    for (const { line, path, prefixes } of READERS[extname(file)](text)) {
      if (isHarmless(path) || /compat-ignore: \w/.test(lines[line - 2] ?? "")) continue;
      const browsers = lacking(path, prefixes);
      if (browsers.length) yield `${file}:${line}: ${path} is missing in ${browsers.join(", ")}`;
    }
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    yield `${file}:${error.loc?.line ?? error.line}: syntax that is wrong or too new: ${error.message}`;
  }
}

const places = process.argv.length > 2 ? process.argv.slice(2) : ["src"];
const files = places.flatMap(filesOf).filter((file) => extname(file) in READERS);
const faults = new Set(files.sort().flatMap((file) => [...faultsOf(file)]));
for (const fault of faults) console.log(fault);
console.log(`Checked ${files.length} files against MDN's data: ${faults.size} faults.`);
process.exitCode = faults.size ? 1 : 0;
