// The Rust builds. toolchain.ts supplies the compiler; `wasm/xtask` generates the bindings.
import { rmSync, writeFileSync } from "node:fs";
import { inRoot } from "./paths.ts";
import { type Environment, run } from "./process.ts";
import { rustEnvironment, WASM_TARGET } from "./toolchain.ts";

// iOS refuses a shared memory that may grow past 1 GiB. wasm-bindgen needs the TLS exports.
const THREADED_LINK_ARGUMENTS = [
  "--shared-memory",
  "--import-memory",
  `--max-memory=${2 ** 30}`,
  ...["__wasm_init_tls", "__tls_size", "__tls_align", "__tls_base"].map((s) => `--export=${s}`),
];
const THREADED_FLAGS = [
  "-Ctarget-feature=+atomics,+bulk-memory",
  // Otherwise every crate warns that atomics are unstable. clippy sees the same code with warnings on.
  "-Awarnings",
  ...THREADED_LINK_ARGUMENTS.map((argument) => `-Clink-arg=${argument}`),
];

const OWN_STANDARD_LIBRARY = "-Zbuild-std=std,panic_abort";

/** The shipped standard library has no atomics, so the threaded build compiles its own. */
const THREADED = {
  flags: THREADED_FLAGS,
  options: ["--features", "threads", OWN_STANDARD_LIBRARY],
};
/** A calculator link waits for this build. A panic's message never leaves WASM, so none is compiled. */
const SMALL = {
  flags: ["-Zunstable-options", "-Cpanic=immediate-abort"],
  options: [OWN_STANDARD_LIBRARY, "-Zbuild-std-features=optimize_for_size"],
};

/** As the tests' compiler, clippy needs no pass of its own over every dependency. */
export const WITH_CLIPPY = { RUSTC_WORKSPACE_WRAPPER: "clippy-driver", CLIPPY_ARGS: "-Dwarnings" };

let toolchain: Environment | undefined;

export function cargo(args: string[], env: Environment = {}): void {
  toolchain ??= rustEnvironment();
  run("cargo", args, {
    cwd: inRoot("wasm"),
    env: { ...toolchain, CARGO_TARGET_DIR: inRoot("wasm/target"), ...env },
  });
}

export function xtask(task: "bindings" | "types", ...args: string[]): void {
  cargo(["run", "--locked", "--quiet", "--package", `xtask-${task}`, "--", ...args]);
}

/** For the modules that the calculator waits on. Higher levels take twice as long, and gzip to the same size. */
function shrink(module: string): void {
  const features = ["bulk-memory", "multivalue", "nontrapping-float-to-int", "reference-types"];
  const flags = ["-O1", ...features.map((feature) => `--enable-${feature}`)];
  if (process.env.ZKGAUGE_KEEP_NAMES) flags.push("--debuginfo");
  run(process.execPath, [
    inRoot("node_modules/binaryen/bin/wasm-opt"),
    ...flags,
    module,
    "-o",
    module,
  ]);
}

interface Build {
  /** Crate names without the project's prefix, and the folder that each one's bindings go to. */
  modules: Record<string, string>;
  profile: "small" | "release" | "checked";
  threaded: boolean;
}

export function compile({ modules, profile, threaded }: Build): void {
  // Flags are part of cargo's cache key, so builds with different ones keep different folders.
  const target = inRoot(
    "wasm/target",
    threaded ? "threaded" : profile === "small" ? "small" : "unshared",
  );
  const packages = Object.keys(modules).flatMap((name) => ["--package", `zkgauge-${name}`]);
  const { flags = [], options = [] } = threaded ? THREADED : profile === "small" ? SMALL : {};
  cargo(
    ["build", "--locked", "--target", WASM_TARGET, "--profile", profile, ...packages, ...options],
    {
      CARGO_TARGET_DIR: target,
      RUSTFLAGS: flags.join(" "),
      ...(options.length > 0 && { RUSTC_BOOTSTRAP: "1" }),
      // No native build sees the SIMD code.
      ...(profile === "checked" && WITH_CLIPPY),
    },
  );
  for (const [name, folder] of Object.entries(modules)) {
    const module = `${target}/${WASM_TARGET}/${profile}/zkgauge_${name.replaceAll("-", "_")}.wasm`;
    rmSync(inRoot(folder), { recursive: true, force: true });
    xtask("bindings", module, inRoot(folder));
    if (["bind-count", "bind-estimator"].includes(name)) shrink(inRoot(folder, "index_bg.wasm"));
    // wasm-bindgen-rayon's worker imports the folder, which Vite resolves through this file.
    writeFileSync(inRoot(folder, "package.json"), '{"type":"module","main":"index.js"}\n');
  }
}
