// Builds the programs, each with its own ecosystem's tools.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inRoot, ROOT } from "../../scripts/tools/paths.ts";
import { findOnPath, run, SetupError } from "../../scripts/tools/process.ts";
import { rustEnvironment } from "../../scripts/tools/toolchain.ts";
import type { GoCurve } from "../shared/manifest.ts";
import type { Program } from "./manifests.ts";

export const HARNESS: string = inRoot("harness");
export const BUILD: string = inRoot("harness/build");
const EXTENSION = process.platform === "win32" ? ".exe" : "";
/** Compilers talk on standard error, which leaves standard output to results. */
const IN_VIEW = { stdio: ["ignore", 2, 2] } satisfies Parameters<typeof run>[2];

export function harnessCargo(args: string[]): void {
  const env = {
    ...rustEnvironment(),
    CARGO_TARGET_DIR: join(HARNESS, "target"),
    // The libraries pick their assembly and SIMD when they are compiled.
    RUSTFLAGS: "-Ctarget-cpu=native",
    // starky's field needs a nightly feature. No other crate gets one.
    RUSTC_BOOTSTRAP: "plonky2_field",
  };
  run("cargo", args, { ...IN_VIEW, cwd: HARNESS, env });
}

export function go(args: string[]): void {
  if (!findOnPath(["go"], process.env)) throw new SetupError("Go is not installed.");
  run("go", args, { ...IN_VIEW, cwd: HARNESS });
}

/** Go's own way to compile a package with some of its files replaced or left out. */
function overlayFor(folder: string, { id, path, parts }: GoCurve): string {
  const [source, copy] = [join(HARNESS, folder), join(BUILD, `go-${id}`)];
  const field = path.startsWith("ecc/") ? `${path}/fr` : path;
  mkdirSync(copy, { recursive: true });
  const replacements = readdirSync(source)
    .filter((name) => name.endsWith(".go"))
    .map((name) => {
      const isKept = ["bodies", "field", ...parts].some((part) => name === `${part}_test.go`);
      const text = readFileSync(join(source, name), "utf8");
      writeFileSync(
        join(copy, name),
        text.replace(/ecc\/bn254(\/fr)?/g, (_, isField) => (isField ? field : path)),
      );
      return [join(source, name), isKept ? join(copy, name) : ""];
    });
  const overlay = join(copy, "overlay.json");
  writeFileSync(overlay, JSON.stringify({ Replace: Object.fromEntries(replacements) }));
  return overlay;
}

/** Builds a program if it has changed, and returns the command that runs it. */
export async function build({ toolchain, folder }: Program, curve?: GoCurve): Promise<string[]> {
  // As its crate is called.
  const name = folder.replace("libraries/", "library-").replace(/^(prover|protocol)s\//, "$1-");
  if (toolchain === "rust") {
    harnessCargo(["build", "--locked", "--release", "--package", name]);
    return [join(HARNESS, "target/release", name + EXTENSION)];
  }
  if (toolchain === "go") {
    const binary = join(BUILD, `${name}${curve ? `-${curve.id}` : ""}${EXTENSION}`);
    const command = curve ? ["test", "-c", "-overlay", overlayFor(folder, curve)] : ["build"];
    go([...command, "-o", binary, `./${folder}`]);
    return [binary];
  }
  // Plain JavaScript, because a TypeScript loader would count in the peak memory.
  const outDir = join(BUILD, name);
  await (await import("vite")).build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "warn",
    build: { ssr: `harness/${folder}/main.ts`, outDir, target: "node20" },
  });
  return [process.execPath, join(outDir, "main.js")];
}

/** A Go module goes by the last part of its path. */
export const packageOf = (versionOf = ""): string => versionOf.replace(/.*\//, "");

/** The version of what a program measures, as it is locked. */
export function lockedVersion({ toolchain, versionOf }: Program): string | undefined {
  if (!versionOf) return undefined;
  const [name = "", release = ""] = versionOf.split(/(?<=.)@/);
  const read = (...path: string[]) => readFileSync(join(...path), "utf8");
  if (toolchain === "node")
    return JSON.parse(read(ROOT, "node_modules", name, "package.json")).version;
  const [text, pattern] =
    toolchain === "go"
      ? [read(HARNESS, "go.mod"), /^\s*(\S+) v(\S+)/gm]
      : [read(HARNESS, "Cargo.lock"), /^name = "(.*)"\r?\nversion = "(.*)"/gm];
  return [...text.matchAll(pattern)].findLast(
    ([, own, version]) => own === name && version?.startsWith(release),
  )?.[2];
}
