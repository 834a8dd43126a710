// Keeps a prover on the cores that it is timed on.
import { range } from "d3-array";
import { output, run, SetupError } from "../../scripts/tools/process.ts";

const PID = String(process.pid);

/** In hexadecimal, with a bit for each core that this process may use. */
function ownMask(): string {
  const mask = output("taskset", ["-p", PID], process.env)?.split(" ").at(-1);
  if (!mask) throw new SetupError("this benchmark needs Linux's `taskset`, to choose the cores.");
  return mask;
}

const setMask = (mask: string) => run("taskset", ["-p", mask, PID], { stdio: "ignore" });

/**
 * Whatever `start` launches can run only on `cores`, where 0 is the first core that this process may
 * use. A process inherits its parent's cores, so this one moves there until `start` is done.
 */
export async function onCores<T>(cores: number[], start: () => Promise<T>): Promise<T> {
  const own = ownMask();
  const bits = range(4 * own.length).map((core) => BigInt(`0x${own}`) & (1n << BigInt(core)));
  const chosen = bits.filter(Boolean).filter((_, index) => cores.includes(index));
  if (chosen.length < cores.length) throw new SetupError("this benchmark needs two cores.");
  setMask(chosen.reduce((mask, bit) => mask | bit).toString(16));
  try {
    return await start();
  } finally {
    setMask(own);
  }
}
