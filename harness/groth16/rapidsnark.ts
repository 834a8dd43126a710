// Times the native rapidsnark that is on the PATH. Each time includes its start and its key's loading.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../../scripts/tools/process.ts";
import type { Sample, Setting } from "./timer.ts";

const readJson = (file: string) => JSON.parse(readFileSync(file, "utf8"));

export async function timeRapidsnark({ code, zkey, wtns }: Setting): Promise<Sample> {
  const folder = mkdtempSync(join(tmpdir(), "zkgauge-"));
  const [proof, signals] = [join(folder, "proof.json"), join(folder, "public.json")];
  try {
    const start = performance.now();
    run(fileURLToPath(code), [fileURLToPath(zkey), fileURLToPath(wtns), proof, signals]);
    const ms = performance.now() - start;
    return { ms, proved: { proof: readJson(proof), publicSignals: readJson(signals) } };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
