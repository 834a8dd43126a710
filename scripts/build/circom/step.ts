// Compiles the circom circuits, and makes their keys from a public seed: for benchmarks only.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { WitnessCalculatorBuilder } from "circom_runtime";
import { range } from "d3-array";
import { inRoot } from "../../tools/paths.ts";
import { run } from "../../tools/process.ts";
import { insecureKey, readConstraints } from "./zkey.ts";

const FOLDER = "generated/circom";
const SOURCE = "scripts/build/circom";
const FLAGS = ["--O2", "--r1cs", "--wasm", "-l", "node_modules", "-o", FOLDER];

/** For the circuits whose witness ships too. */
const INPUTS = {
  merkle: {
    leaf: 1,
    siblings: range(36).map((level) => BigInt(level + 2) ** 45n),
    isRight: range(36).map((level) => level % 2),
  },
  "merkle-best": undefined,
  sha256: { bits: range(256).map((bit) => Number(bit % 3 === 0)) },
};

const output = (name: string) => inRoot(FOLDER, name);
rmSync(output("."), { recursive: true, force: true });
mkdirSync(output("."), { recursive: true });
const constraints: Record<string, number> = {};
for (const [name, input] of Object.entries(INPUTS)) {
  run(process.execPath, ["node_modules/circom2/cli.js", `${SOURCE}/${name}.circom`, ...FLAGS]);
  renameSync(output(`${name}_js/${name}.wasm`), output(`${name}.wasm`));
  rmSync(output(`${name}_js`), { recursive: true });
  const r1cs = await readConstraints(output(`${name}.r1cs`));
  writeFileSync(output(`${name}.zkey`), await insecureKey(r1cs));
  if (input) {
    const calculator = await WitnessCalculatorBuilder(readFileSync(output(`${name}.wasm`)), {
      memorySize: 1,
    });
    writeFileSync(output(`${name}.wtns`), await calculator.calculateWTNSBin(input));
  }
  constraints[name] = r1cs.constraints.length;
}
writeFileSync(output("constraints.json"), JSON.stringify(constraints));
