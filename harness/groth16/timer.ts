// Times one prover on one circuit. It runs in Node and on a page, so it imports only types.
import type { Proved } from "snarkjs";

export interface Setting {
  prover: "ours" | "snarkjs" | "curvy" | "rapidsnark";
  threads: number;
  /** The address of the prover's module, or of its program. */
  code: string;
  zkey: string;
  wtns: string;
}

export interface Sample {
  ms: number;
  proved: Proved;
}

export type Timer = () => Promise<Sample>;

type Bytes = Uint8Array<ArrayBuffer>;
type Read = (address: string) => Promise<Bytes>;
type Prove = (wtns: Bytes) => Promise<Proved>;

async function load({ prover, threads, code }: Setting, zkey: Bytes, read: Read): Promise<Prove> {
  const module = await import(/* @vite-ignore */ code);
  if (prover === "snarkjs") return (wtns) => module.groth16.prove(zkey, wtns);
  if (prover === "ours") {
    await module.useThreads(threads);
    return (wtns) => module.prove(zkey, wtns);
  }
  await module.default({ module_or_path: await read(new URL("index_bg.wasm", code).href) });
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", zkey));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const curvy = new module.Prover(zkey, hex);
  return async (wtns) => JSON.parse(curvy.prove(wtns));
}

/** The files are read before any timing. The first sample includes loading the prover. */
export async function timerOf(setting: Setting, read: Read): Promise<Timer> {
  const [zkey, wtns] = [await read(setting.zkey), await read(setting.wtns)];
  let prove: Prove | undefined;
  return async () => {
    const start = performance.now();
    prove ??= await load(setting, zkey, read);
    const proved = await prove(wtns);
    return { ms: performance.now() - start, proved };
  };
}
