// Counts a Noir program's gates with bb.js, of whichever version. No version needs the reference
// string for that, so nothing is downloaded.
import type * as BbJs from "@aztec/bb.js";

/** bb.js before version 3, which has only its WASM backend. */
interface OldBbJs {
  Barretenberg: {
    "new"(options: { threads: number }): Promise<{
      /** Versions without `recursive` take `honkRecursion` second, and ignore the third argument. */
      acirGetCircuitSizes(
        acir: Uint8Array,
        recursive: boolean,
        honkRecursion: boolean,
      ): Promise<number[]>;
      destroy(): Promise<void>;
    }>;
  };
}

export async function countWithBbJs(bb: typeof BbJs | OldBbJs, acir: Uint8Array): Promise<number> {
  if ("BackendType" in bb) {
    // In versions 3 and 4 the asynchronous class always downloads the reference string.
    const api = await bb.BarretenbergSync.new({ backend: bb.BackendType.Wasm, threads: 1 });
    try {
      return api.circuitStats({
        circuit: { name: "", bytecode: acir, verificationKey: new Uint8Array() },
        includeGatesPerOpcode: false,
        settings: {
          ipaAccumulation: false,
          oracleHashType: "poseidon2",
          disableZk: false,
          optimizedSolidityVerifier: false,
        },
      }).numGates;
    } finally {
      api.destroy();
    }
  }
  const api = await bb.Barretenberg.new({ threads: 1 });
  try {
    // The last size is the padded one, and the one before it is what `bb gates` prints.
    return (await api.acirGetCircuitSizes(acir, true, true)).at(-2) as number;
  } finally {
    await api.destroy();
  }
}
