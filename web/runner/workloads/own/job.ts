// A proof by snarkjs, from a key and a witness.
import { bytesOf } from "../../../core/compiled/source.ts";
import type { Case, Job } from "../../jobs/job.ts";
import { keyedInputs } from "../../jobs/keyed.ts";
import { snarkjsProofJob } from "../../jobs/snarkjs.ts";

export async function ownJob(one: Case): Promise<Job> {
  const { key, witness, setup, facts } = await keyedInputs(one);
  const system = one.run?.system as string;
  return { ...snarkjsProofJob(system, await bytesOf(key), () => witness, facts), setup };
}
