import type { StarkParameters } from "./stark.ts";

/** What the visitor has chosen to run. The page's address holds it. */
export interface Settings extends StarkParameters {
  only: string[];
  threads: number[];
  /** For arithmetic. Each prover has its own. */
  curves: string[];
  /** MSMs and FFTs run at each power of two from 2^min to 2^max. */
  min: number;
  max: number;
  /** The most rounds of MiMC. */
  rounds: number;
  samples: number;
}
