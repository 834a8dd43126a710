import type { Start } from "../../jobs/bundles.ts";
import type { Engine, Tree } from "../../jobs/job.ts";
import { ffjavascriptCurve } from "../ffjavascript/curve.ts";

export async function startEngine({ pool = 1 }: Start): Promise<Engine> {
  const { snarkjsJob } = await import("./job.ts");
  // snarkjs finds this curve in ffjavascript's cache.
  const { tm } = await ffjavascriptCurve("bn254", pool);
  return {
    threads: tm.concurrency,
    prepare: ({ tree }) => snarkjsJob(tree as Tree),
  };
}
