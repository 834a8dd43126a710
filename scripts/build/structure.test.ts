// What Biome and wireit are told is true of the code.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, matchesGlob, relative } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../test-support/fixtures.ts";
import { fromRoot, importsOf } from "../../test-support/imports.ts";
import { filesUnder } from "../../web/node/files.ts";
import { inRoot } from "../tools/paths.ts";

const { wireit } = JSON.parse(readFileSync(inRoot("package.json"), "utf8"));
const sourcesIn = (...folders) =>
  folders
    .flatMap((folder) => filesUnder(inRoot(folder)))
    .map(fromRoot)
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file));

function reachedFrom(starts, next) {
  const found = new Set(starts);
  for (const one of found) for (const other of next(one)) found.add(other);
  return found;
}

test("no folder imports one that leads back to it", () => {
  const edges = new Map();
  for (const file of sourcesIn(
    "web",
    "scripts",
    "harness/driver",
    "harness/libraries",
    "harness/provers",
    "harness/reference",
    "harness/shared",
  )) {
    const folders = importsOf(file, { withTypes: true })
      .map(dirname)
      .filter((folder) => folder !== dirname(file));
    edges.set(dirname(file), [...(edges.get(dirname(file)) ?? []), ...folders]);
  }
  expect(edges.get("web/core/cost")).toContain("web/core/formula");
  const next = (folder) => edges.get(folder) ?? [];
  expect([...edges.keys()].filter((folder) => reachedFrom(next(folder), next).has(folder))).toEqual(
    [],
  );
});

/** The paths in a Rust `use` tree, such as `a::{b, c::d}`. */
function pathsIn(tree) {
  const [whole, start, items] = /([\w:]*)\{([^{}]*)\}/.exec(tree) ?? [];
  if (!whole) return tree.split(",").filter(Boolean);
  const flat = items.split(",").map((item) => item && start + item);
  return pathsIn(tree.replace(whole, flat.join()));
}

/** The files that a Rust file names in its `use` lines, or in paths to its own modules. */
function rustImportsOf(file, root) {
  const moduleOf = (path) =>
    relative(root, path)
      .replace(/(\/?mod|lib)?\.rs$/, "")
      .split("/")
      .filter(Boolean);
  const fileOf = (parts) =>
    [`${join(root, ...parts)}.rs`, join(root, ...parts, parts.length ? "mod.rs" : "lib.rs")].find(
      existsSync,
    ) ?? fileOf(parts.slice(0, -1));
  const [source, own] = [readFileSync(file, "utf8"), moduleOf(file)];
  const trees = [...source.matchAll(/^(?:pub )?use ((?:crate|super)::[^;]+);/gm)];
  const used = trees
    .flatMap(([, tree]) => pathsIn(tree.replace(/\s/g, "")))
    .map((path) => path.split("::"))
    .map(([start, ...rest]) => [...(start === "super" ? own.slice(0, -1) : []), ...rest]);
  const children = [...source.matchAll(/^(?:pub )?mod (\w+);/gm)].map(([, name]) => [...own, name]);
  return [...used, ...children].map(fileOf);
}

test.each([
  ["estimator", "syntax/mod.rs"],
  ["count", "algebra/mod.rs"],
])("no file of the %s imports one that leads back to it", (crate, imported) => {
  const root = inRoot("wasm", crate, "src");
  const next = (file) => rustImportsOf(file, root);
  expect(next(join(root, "eval/on.rs"))).toContain(join(root, imported));
  const inCycles = filesUnder(root).filter((file) => reachedFrom(next(file), next).has(file));
  expect(inCycles.map(fromRoot)).toEqual([]);
});

test.each([
  ["web/core/dataset", 'export * from "../cost/money.ts";', "noRestrictedImports"],
  ["scripts/tools", 'export * from "../build/rows.ts";', "noRestrictedImports"],
  ["web/core/base", 'export * from "./b.ts";', "noImportCycles"],
])("the linter refuses, in %s, %s", (folder, line, rule) => {
  const cwd = scratch();
  mkdirSync(join(cwd, folder), { recursive: true });
  copyFileSync(inRoot("biome.json"), join(cwd, "biome.json"));
  writeFileSync(join(cwd, folder, "a.ts"), line);
  writeFileSync(join(cwd, folder, "b.ts"), 'export type * from "./a.ts";');
  const biome = inRoot("node_modules/@biomejs/biome/bin/biome");
  const { stderr } = spawnSync(process.execPath, [biome, "lint", "--vcs-enabled=false"], {
    cwd,
    encoding: "utf8",
  });
  expect(stderr).toContain(rule);
});

/** What a step reads besides the imports of its script. */
const READS = {
  "build:command": ["web/cli/main.ts"],
  "build:library": ["web/library/index.ts"],
  "build:package": [
    "web/library/groth16.ts",
    "web/library/prover/thread.ts",
    "web/library/prover/parts.ts",
  ],
  "build:site": ["vite.config.ts", ...sourcesIn("web/pages", "web/runner")],
  "build:dataset": sourcesIn("scripts/ingest"),
  "build:threaded": ["wasm/fast-bn254/Cargo.toml", "wasm/provers/winterfell/src/lib.rs"],
};

test.each(Object.keys(wireit).filter((step) => wireit[step].command))(
  "%s hashes all that it imports",
  (step) => {
    const script = /\S+\.ts/.exec(wireit[step].command)[0];
    const steps = reachedFrom([step], (one) => wireit[one].dependencies ?? []);
    const patterns = [...steps]
      .flatMap((one) => wireit[one].files ?? [])
      .filter((pattern) => !pattern.startsWith("!"));
    const read = reachedFrom([script, ...(READS[step] ?? [])], (file) =>
      importsOf(file, { withTypes: false }),
    );
    expect(
      [...read].filter((file) => !patterns.some((pattern) => matchesGlob(file, pattern))),
    ).toEqual([]);
  },
);

test("the list of licences follows every source whose imports it reads", () => {
  const { files } = wireit["build:licences"];
  expect(
    sourcesIn("web").filter(
      (file) => !files.some((pattern) => !pattern.startsWith("!") && matchesGlob(file, pattern)),
    ),
  ).toEqual([]);
});
