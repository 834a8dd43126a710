// Builds the two threaded WASM modules that the benchmark runs, and states their exports.
import { compile } from "../../scripts/tools/cargo.ts";

/** Neither module goes into the site. */
export const FOLDER = "generated/halo2";

export interface Prover {
  prove(): Uint8Array;
  /** Throws unless stock halo2's verifier accepts the proof. */
  verify(proof: Uint8Array): void;
}

export interface Keys {
  equals(other: Keys): boolean;
  stock(): Prover;
  oneCall(): Prover;
  reused(): Prover;
  free(): void;
}

/** The build may not have run, so the generated declarations cannot be imported. */
export interface Modules {
  comparison: {
    insecureParameters(k: number): Uint8Array;
    Statement: new (parameters: Uint8Array) => { keys(isOurs: boolean): Keys };
  };
  tuned: {
    TunedStatement: new (
      hash: string,
      arity: number,
      alpha: number,
      log2Leaves: number,
      isWide: boolean,
    ) => { generateKeys(parameters: Uint8Array): Prover };
  };
}

export function buildModules(): void {
  const crates = { comparison: "halo2-comparison", tuned: "bench-tuned" };
  // Crates that are compiled together share their features, and the site's has none of halo2-base's.
  for (const [name, crate] of Object.entries(crates))
    compile({ modules: { [crate]: `${FOLDER}/${name}` }, profile: "release", threaded: true });
}
