// A run for each generated verifier and each count of public inputs, in one record.
import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { announce, output } from "../../scripts/tools/process.ts";
import { pathWithGo } from "../../scripts/tools/toolchain.ts";
import type { BenchRecord, ProverRun } from "../../web/core/base/types.ts";
import { proverCalled } from "../../web/core/catalog/provers.ts";
import { NO_MACHINE } from "../../web/core/dataset/dataset.ts";
import { parseRecord, RECORD_HEADER, recordText } from "../../web/core/records/records.ts";
import { writeAtomically } from "../../web/node/files.ts";
import { loadValidator } from "../../web/node/host.ts";
import type { Program } from "../driver/manifests.ts";
import { BUILD, build, lockedVersion } from "../driver/programs.ts";
import { gasOf, SETTINGS, type Verifier } from "./evm.ts";
import { type System, snarkjsVerifier, writePowers } from "./snarkjs.ts";

const GNARK: Program = {
  id: "gnark",
  folder: "gas/gnark",
  toolchain: "go",
  versionOf: "github.com/consensys/gnark",
};
const SNARKJS: Program = { id: "snarkjs", folder: "gas", toolchain: "node", versionOf: "snarkjs" };

const CONTRACTS: { program: Program; system: System; commitments?: number }[] = [
  { program: GNARK, system: "groth16" },
  { program: GNARK, system: "groth16", commitments: 1 },
  { program: GNARK, system: "plonk" },
  { program: GNARK, system: "plonk", commitments: 1 },
  { program: SNARKJS, system: "groth16" },
  { program: SNARKJS, system: "plonk" },
  { program: SNARKJS, system: "fflonk" },
];

function gnarkVerifier(
  binary: string,
  system: System,
  inputs: number,
  commitments = 0,
): Verifier & { constraints: number } {
  const flags = [`-system=${system}`, `-public=${inputs}`, `-commitments=${commitments}`];
  const printed = JSON.parse(output(binary, flags, process.env) as string);
  return {
    ...printed,
    method: system === "plonk" ? "Verify" : "verifyProof",
    proof: [printed.proof],
  };
}

export async function measureGas(path: string, counts: number[]): Promise<void> {
  loadValidator();
  process.env.PATH = pathWithGo();
  const [binary = ""] = await build(GNARK);
  const folder = join(BUILD, `gas-${process.pid}`);
  const provers: ProverRun[] = [];
  mkdirSync(folder, { recursive: true });
  try {
    await writePowers(folder);
    for (const { program, system, commitments } of CONTRACTS) {
      const prover = proverCalled(`${program.id}_${system}`);
      announce(`${prover.label}${commitments ? ", with a commitment" : ""}`);
      for (const inputs of counts) {
        const verifier =
          program === GNARK
            ? gnarkVerifier(binary, system, inputs, commitments)
            : await snarkjsVerifier(system, inputs, folder);
        const { constraints } = verifier;
        provers.push({
          prover: prover.id,
          framework: program.id,
          framework_version: lockedVersion(program),
          system,
          curve: "bn254",
          statement: "verifier_test",
          circuit: `powers/${inputs}${commitments ? "/committed" : ""}`,
          size: 1,
          size_unit: "proofs",
          public_inputs: inputs,
          shape:
            system === "groth16"
              ? { kind: "r1cs", constraints, public: inputs, commitments }
              : { kind: "gates", gates: constraints, public: inputs, commitments },
          gas: await gasOf(verifier),
          phases: [],
        });
      }
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  const record: BenchRecord = {
    ...RECORD_HEADER,
    date: new Date().toISOString().slice(0, 10),
    machine: { id: NO_MACHINE },
    runtime: { kind: "native" },
    source: { kind: "measured", title: `npm run measure:gas: ${SETTINGS}` },
    series: [],
    provers,
  };
  const text = recordText(record);
  parseRecord(text, path);
  mkdirSync(dirname(path), { recursive: true });
  writeAtomically(path, text);
  console.log(`${provers.length} transactions measured. The record is ${path}.`);
}
