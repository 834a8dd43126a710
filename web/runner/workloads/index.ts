// Every workload that the run page offers. An engine is a library in a worker: its folder's
// `workloads.ts` describes what it measures, and its `engine.ts`, which downloads on Run, measures it.
import type { ArithmeticWorkload } from "../jobs/operations.ts";
import type { ProofName, Workload } from "../jobs/workload.ts";
import { ARKWORKS } from "./arkworks/workloads.ts";
import { FFJAVASCRIPT } from "./ffjavascript/workloads.ts";
import { GROTH16 } from "./groth16/workloads.ts";
import { CELLS, HALO2_ARITHMETIC, STEPS } from "./halo2/workloads.ts";
import { IPA } from "./ipa/workloads.ts";
import { MIMC } from "./mimc/workloads.ts";
import { PLONKY3 } from "./plonky3/workloads.ts";
import { SNARKJS } from "./snarkjs/workloads.ts";
import { TUNED_ARITHMETIC, TUNED_STEPS } from "./tuned/workloads.ts";
import { ULTRAHONK } from "./ultrahonk/workloads.ts";

export const MERKLE: Workload[] = [STEPS, TUNED_STEPS, IPA, SNARKJS, ULTRAHONK, PLONKY3].flat();

export const ARITHMETIC: ArithmeticWorkload[] = [
  ARKWORKS,
  FFJAVASCRIPT,
  HALO2_ARITHMETIC,
  TUNED_ARITHMETIC,
].flat();

export const WORKLOADS: Workload[] = [MERKLE, GROTH16, MIMC, ARITHMETIC].flat();

/** With the explorer's circuits, which have no checkbox of their own. */
export const ALL_WORKLOADS: Workload[] = [...new Set([...WORKLOADS, ...CELLS])];

export const workloadOf = (id: string): Workload | undefined =>
  ALL_WORKLOADS.find((workload) => workload.id === id);

/** A record can name any workload, and one that is not ours goes by its id. */
export const proofNameOf = (id: string, size: number): ProofName =>
  workloadOf(id)?.proofName?.(size) ?? { label: id, claim: `its own statement, of size ${size}` };
