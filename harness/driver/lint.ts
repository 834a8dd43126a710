// The linters of the programs' Rust and Go, for `npm test` (`check`) and `npm run format` (`format`).
import { join } from "node:path";
import { asScript, output, run, SetupError } from "../../scripts/tools/process.ts";
import { pathWithGo } from "../../scripts/tools/toolchain.ts";
import { go, HARNESS, harnessCargo } from "./programs.ts";

/** Not `build/`, which has copies. */
const GO_FOLDERS = ["gas/gnark", "libraries", "protocols", "provers", "shared"];
const GO_PATHS = GO_FOLDERS.map((folder) => join(HARNESS, folder));

function check(): void {
  harnessCargo(["fmt", "--check"]);
  harnessCargo(["clippy", "--locked", "--workspace", "--", "-Dwarnings"]);
  go(["vet", ...GO_FOLDERS.map((folder) => `./${folder}/...`)]);
  const unformatted = output("gofmt", ["-l", ...GO_PATHS], process.env);
  if (unformatted !== "") throw new SetupError(`gofmt would change ${unformatted}.`);
}

function format(): void {
  harnessCargo(["fmt"]);
  run("gofmt", ["-w", ...GO_PATHS]);
}

await asScript(() => {
  process.env.PATH = pathWithGo();
  return process.argv[2] === "format" ? format() : check();
});
