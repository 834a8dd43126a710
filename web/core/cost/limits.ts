// How much memory a prover can have on a machine.
import { sort } from "d3-array";
import { formatBytes } from "../base/format.ts";
import type { Machine, Prover, RuntimeKind } from "../base/types.ts";

/** WASM's addresses have 32 bits. */
const WASM_MEMORY = 2 ** 32;
/** What iOS usually allows an app, by mopro's documentation (github.com/zkmopro/mopro). */
const IOS_APP_MEMORY = 3e9;
/** What it allows with the entitlement, by pull request 1446 of github.com/introlab/rtabmap. */
const ENTITLED_IOS_APP_MEMORY = 6e9;

export interface MemoryLimits {
  /** The most that a prover can have by any means, or Infinity where that is not known. */
  most: number;
  /** A lower limit that holds unless the application does something about it, which `text` names. */
  usual?: { bytes: number; text: string };
  /** Whether the machine's own memory is known. */
  isKnown: boolean;
}

export function memoryLimits(prover: Prover, machine: Machine, runtime: RuntimeKind): MemoryLimits {
  const isBrowser = runtime === "browser";
  const isIosApp = runtime === "app" && machine.os === "iOS";
  const [most = Infinity] = sort(
    [
      machine.memory_bytes,
      isBrowser && machine.browser_memory_bytes,
      isBrowser && !prover.keeps_data_outside_wasm && WASM_MEMORY,
      isIosApp && ENTITLED_IOS_APP_MEMORY,
    ].filter((bytes) => typeof bytes === "number"),
  );
  const shared = isBrowser ? prover.shared_memory_bytes : undefined;
  const usual = isIosApp
    ? {
        bytes: IOS_APP_MEMORY,
        text: `that iOS usually allows an app. Apple's increased-memory-limit entitlement raises that to about ${formatBytes(most)}`,
      }
    : shared === undefined
      ? undefined
      : { bytes: shared, text: "that it can have on more than one thread" };
  return { most, usual, isKnown: machine.memory_bytes !== undefined };
}
