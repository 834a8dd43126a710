// A membership proof in either halo2.
import type { MerkleStatement } from "#generated/bundles/halo2-unshared/index.js";
import { arithmeticJob } from "./arithmetic.ts";
import type { Engine, Job, Tree } from "./job.ts";
import { download, rustProofJob, timed } from "./proof.ts";

/** Made by the build. KZG's come from a public seed, and so are good for benchmarks only. */
const PARAMETERS = import.meta.glob<string>("../../../generated/parameters/*.bin", {
  eager: true,
  query: "?url",
  import: "default",
});

export async function merkleJob(
  bundle: { wasmMemory(): WebAssembly.Memory },
  statement: MerkleStatement,
  commitment: "kzg" | "ipa",
): Promise<Job> {
  const { k, rows, rowsLeft, columns, degree } = statement.shape();
  const parameters = await download(
    PARAMETERS[`../../../generated/parameters/${commitment}-${k}.bin`],
    `the ${commitment.toUpperCase()} parameters for k = ${k}`,
  );
  const [prover, setup] = await timed(() => statement.generateKeys(parameters));
  statement.free();
  return rustProofJob(bundle, prover, { setup }, () => ({ k, rows, rowsLeft, columns, degree }));
}

interface KzgBundle {
  wasmMemory(): WebAssembly.Memory;
  threadsInUse(): number;
  prepareArithmetic(operation: string, size: number): Parameters<typeof arithmeticJob>[0];
}

/** For a bundle that has both the proof and the arithmetic under it. */
export const kzgEngine = (
  bundle: KzgBundle,
  statementOf: (tree: Tree) => MerkleStatement,
): Engine => ({
  threads: bundle.threadsInUse(),
  prepare: ({ tree, operation, size }) =>
    tree
      ? merkleJob(bundle, statementOf(tree), "kzg")
      : arithmeticJob(bundle.prepareArithmetic(operation, size)),
});
