// The reference loop's best time in this browser. A run that is slow from start to end shows only against it.
import { browserRuntime } from "./device.ts";

/** Another version of the browser may multiply at another speed. */
const keyOf = (threads: number) => `zkgauge pace ${browserRuntime().version} ${threads}`;

export function bestPace(threads: number): number {
  try {
    return Number(localStorage.getItem(keyOf(threads))) || Infinity;
  } catch {
    return Infinity;
  }
}

export function rememberPace(threads: number, pace: number | undefined): void {
  try {
    if (pace && pace < bestPace(threads)) localStorage.setItem(keyOf(threads), String(pace));
  } catch {
    // Storage is forbidden or full. Each run is then judged by itself.
  }
}
