// The steps that compile Rust. The argument names one.
import { readFileSync } from "node:fs";
import { compile, xtask } from "../tools/cargo.ts";
import { inRoot } from "../tools/paths.ts";
import { asScript } from "../tools/process.ts";

/** Each crate called `zkgauge-bench-ENGINE` is a bundle, but for the one that they share. */
function bundledEngines(): string[] {
  const names = readFileSync(inRoot("wasm/Cargo.lock"), "utf8").matchAll(
    /^name = "zkgauge-bench-(.*)"/gm,
  );
  return [...names].map(([, name]) => name as string).filter((name) => name !== "core");
}

function bundles(variant: "unshared" | "threaded"): void {
  const folders = bundledEngines().map((name) => [
    `bench-${name}`,
    `generated/bundles/${name}-${variant}`,
  ]);
  compile({
    modules: Object.fromEntries(folders),
    profile: "release",
    threaded: variant === "threaded",
  });
}

const STEPS: Record<string, () => void> = {
  types: () => xtask("types", inRoot("generated")),
  estimator: () =>
    compile({
      modules: {
        "bind-count": "generated/count",
        "bind-estimator": "generated/estimator",
        "bind-records": "generated/records",
      },
      profile: "small",
      threaded: false,
    }),
  unshared: () => bundles("unshared"),
  threaded: () => bundles("threaded"),
  properties: () =>
    compile({
      modules: { "fast-bn254-properties": "generated/properties" },
      profile: "checked",
      threaded: false,
    }),
};

await asScript(STEPS[process.argv[2] as string] as () => void);
