// Every workload that the run page offers. An engine is a library in a worker: its folder's
// `workloads.ts` describes what it measures, and its `engine.ts`, which downloads on Run, measures it.
import { sort } from "d3-array";
import type { Workload } from "../jobs/workload.ts";
import { ARKWORKS } from "./arkworks/workloads.ts";
import { FFJAVASCRIPT } from "./ffjavascript/workloads.ts";
import { GROTH16 } from "./groth16/workloads.ts";
import { CELLS, HALO2 } from "./halo2/workloads.ts";
import { IPA } from "./ipa/workloads.ts";
import { MIMC } from "./mimc/workloads.ts";
import { PLONKY3 } from "./plonky3/workloads.ts";
import { SNARKJS } from "./snarkjs/workloads.ts";
import { TUNED } from "./tuned/workloads.ts";
import { ULTRAHONK } from "./ultrahonk/workloads.ts";

const KINDS: Workload["kind"][] = ["merkle", "groth16", "mimc", "arithmetic"];

export const WORKLOADS: Workload[] = sort(
  [ARKWORKS, FFJAVASCRIPT, HALO2, TUNED, IPA, SNARKJS, ULTRAHONK, PLONKY3, GROTH16, MIMC].flat(),
  ({ kind }) => KINDS.indexOf(kind),
);

export function workloadOf(id: string): Workload | undefined {
  return [...WORKLOADS, ...CELLS].find((workload) => workload.id === id);
}
