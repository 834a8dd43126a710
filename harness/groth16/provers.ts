// Finds the code of each prover, and builds curvy-prover's.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { cargo, xtask } from "../../scripts/tools/cargo.ts";
import { inRoot } from "../../scripts/tools/paths.ts";
import { findOnPath, SetupError } from "../../scripts/tools/process.ts";
import { WASM_TARGET } from "../../scripts/tools/toolchain.ts";
import type { Setting } from "./timer.ts";

export const findRapidsnark = (): string | undefined => findOnPath(["rapidsnark"], process.env);

function buildCurvy(): string {
  const [target, folder] = [inRoot("harness/target/curvy"), inRoot("harness/build/curvy")];
  const manifest = inRoot("harness/groth16/curvy/Cargo.toml");
  cargo(["build", "--locked", "--release", "--target", WASM_TARGET, "--manifest-path", manifest], {
    CARGO_TARGET_DIR: target,
    // Without this, its SIMD features do nothing.
    RUSTFLAGS: "-Ctarget-feature=+simd128",
  });
  xtask("bindings", join(target, WASM_TARGET, "release/zkgauge_curvy.wasm"), folder);
  return join(folder, "index.js");
}

/** The address of a prover's module or program. `ours` is the folder of a built `zkgauge/groth16`. */
export function codeOf(prover: Setting["prover"], ours: string): string {
  const file = {
    ours: () => join(ours, "index.js"),
    snarkjs: () => inRoot("node_modules/snarkjs/main.js"),
    curvy: buildCurvy,
    rapidsnark: findRapidsnark,
  }[prover]();
  if (!file || !existsSync(file)) throw new SetupError(`${file ?? prover} is missing.`);
  return pathToFileURL(file).href;
}
