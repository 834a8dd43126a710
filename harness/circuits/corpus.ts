// The real circuits that Groth16 provers are timed on, each with a key and a witness.
import { existsSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { F1Field } from "ffjavascript";
import { readR1cs } from "r1csfile";
import { insecureKey, readConstraints } from "../../scripts/build/circom/zkey.ts";
import { installPackagesOf } from "../../scripts/tools/packages.ts";
import { inRoot } from "../../scripts/tools/paths.ts";
import { announce } from "../../scripts/tools/process.ts";
import { shortHash } from "../../web/core/base/hash.ts";
import { compileCircom, FOLDER } from "./compile.ts";
import { sourceOf } from "./sources.ts";

export interface CorpusCircuit {
  id: string;
  /** The ordinary build makes it, in `generated/circom`. The others are in `sources.ts`. */
  isInBuild?: true;
  /** No prover is tuned on it, so it shows whether a gain carries over to other circuits. */
  isHeldOut?: true;
}

/** From the smallest to the largest. */
export const CORPUS: CorpusCircuit[] = [
  { id: "semaphore_10" },
  { id: "merkle", isInBuild: true },
  { id: "base64", isHeldOut: true },
  { id: "sha256", isInBuild: true },
  { id: "poseidon_tree_256" },
  { id: "rsa2048", isHeldOut: true },
];

export type CircuitFiles = Record<"r1cs" | "zkey" | "wtns", string>;

const filesAt = (stem: string): CircuitFiles => ({
  r1cs: `${stem}.r1cs`,
  zkey: `${stem}.zkey`,
  wtns: `${stem}.wtns`,
});

let isInstalled = false;

/** A circuit is compiled the first time, and again when its `include` or `main` changes. */
export async function filesOf({ id, isInBuild }: CorpusCircuit): Promise<CircuitFiles> {
  if (isInBuild) return filesAt(inRoot("generated/circom", id));
  const source = sourceOf(id);
  const name = `${id}-${shortHash(source.include + source.main)}`;
  const files = filesAt(join(FOLDER, name));
  if (existsSync(files.zkey)) return files;
  if (!isInstalled) installPackagesOf("harness/circuits");
  isInstalled = true;
  announce(`Compiling ${id}, and making its key`);
  const { r1cs } = await compileCircom({ ...source, id: name });
  // The key marks the circuit as finished, so it must never exist in part.
  writeFileSync(`${files.zkey}.new`, await insecureKey(await readConstraints(r1cs)));
  renameSync(`${files.zkey}.new`, files.zkey);
  return files;
}

export async function constraintsOf({ r1cs }: CircuitFiles): Promise<number> {
  const getFieldFromPrime = (prime: bigint) => new F1Field(prime);
  return (await readR1cs(r1cs, { getFieldFromPrime, loadConstraints: false })).nConstraints;
}
