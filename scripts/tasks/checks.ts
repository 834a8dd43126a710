// Everything that `npm test` checks, and the part of it that `npm run test:quick` checks.
import { existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { constants, setPriority } from "node:os";
import { chromiumPath } from "../tools/browser.ts";
import { cargo, WITH_CLIPPY } from "../tools/cargo.ts";
import { installPackagesOf } from "../tools/packages.ts";
import { inRoot } from "../tools/paths.ts";
import {
  announce,
  type Environment,
  run,
  SetupError,
  scriptArguments,
  taskInBackground,
} from "../tools/process.ts";
import { pathWithGo } from "../tools/toolchain.ts";

const SESSION_PRIORITY = "/proc/self/autogroup";
const LOG = "generated/compiled-checks.log";

function node(script: string, args: string[], env: Environment = {}): void {
  run(process.execPath, [inRoot(script), ...args], { env: { ...process.env, ...env } });
}

const biome = (...args: string[]) => node("node_modules/@biomejs/biome/bin/biome", args);

const harness = (task: string) =>
  run(process.execPath, scriptArguments("harness/driver/lint.ts", task));

type Check = [name: string, check: () => void];

const typeCheck = (project: string) => node("node_modules/typescript/bin/tsc", ["-p", project]);

const vitest = (...args: string[]) =>
  node("node_modules/vitest/vitest.mjs", ["run", "--reporter=dot", ...args]);

const cargoTest = (...packages: string[]) =>
  cargo(["test", "--locked", ...packages], { ...WITH_CLIPPY, INSTA_UPDATE: "no" });

const FORM: Check[] = [
  ["Biome", () => biome("ci", "--error-on-warnings")],
  ["rustfmt", () => cargo(["fmt", "--all", "--check"])],
  ["data/", () => node("dist/cli/zkgauge.js", ["validate", "--strict", "data"])],
];

const ALL_TYPES: Check[] = [
  ["the EVM's packages", () => installPackagesOf("harness/gas")],
  ["the circuits' packages", () => installPackagesOf("harness/circuits")],
  ["types", () => typeCheck("tsconfig.json")],
];

/** They have time limits, and seldom fill every core. */
const TIMED: Check[] = [
  [
    "Playwright",
    () =>
      node("node_modules/@playwright/test/cli.js", ["test"], { ZKGAUGE_CHROMIUM: chromiumPath() }),
  ],
  ["Vitest", () => vitest()],
];

/** They have no time limits, so they can take what the others leave. */
const COMPILED: Check[] = [
  ["clippy and the Rust tests", () => cargoTest("--workspace")],
  ["the harness's Rust and Go", () => harness("check")],
];

function perform(checks: Check[]): void {
  for (const [name, check] of checks) {
    announce(`Checking ${name}`);
    check();
  }
}

export function checkCompiled(): void {
  setPriority(constants.priority.PRIORITY_LOW);
  // Linux shares the cores between sessions first, and Chromium has one of its own.
  if (existsSync(SESSION_PRIORITY))
    writeFileSync(SESSION_PRIORITY, String(constants.priority.PRIORITY_LOW));
  process.env.PATH = pathWithGo();
  perform(COMPILED);
}

export async function checkAll(): Promise<void> {
  process.env.PATH = pathWithGo();
  perform([...FORM, ...ALL_TYPES]);
  announce(`Checking Rust and Go in the background, into ${LOG}`);
  const compiled = taskInBackground("test:compiled", openSync(inRoot(LOG), "w"));
  try {
    perform(TIMED);
  } finally {
    await compiled;
    console.log(readFileSync(inRoot(LOG), "utf8"));
  }
  if (!(await compiled))
    throw new SetupError("the checks of Rust and Go failed; their message is above.");
}

/** `filters` narrow the unit tests to the files whose paths have one of them. */
export function checkQuickly(filters: string[]): void {
  // The pages take their types from the bundles, which this check does not build.
  const types: Check = existsSync(inRoot("dist/groth16"))
    ? ["types", () => typeCheck("scripts/tasks/tsconfig.site.json")]
    : [
        "types, but for the pages', which need `npm run build` to have run once",
        () => typeCheck("scripts/tasks/tsconfig.core.json"),
      ];
  perform([
    ...FORM,
    types,
    [
      "clippy and the Rust tests of the estimator, the count and the schema",
      () =>
        cargoTest(
          "--quiet",
          "-p",
          "zkgauge-count",
          "-p",
          "zkgauge-estimator",
          "-p",
          "zkgauge-schema",
        ),
    ],
    ["the unit tests", () => vitest("--project", "quick", ...filters)],
  ]);
}

export function formatAll(): void {
  cargo(["fmt", "--all"]);
  harness("format");
  biome("check", "--write");
}
