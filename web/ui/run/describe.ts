import { formatBytes, plural } from "../../core/base/format.ts";
import type { Progress } from "../../runner/run.ts";

/** From the build; see vite.config.ts. */
declare const DOWNLOAD_SIZES: Record<string, number>;

/** What a workload downloads from a host that compresses. */
export const downloadOf = (id: string): number | undefined => DOWNLOAD_SIZES[id];

export function stepText({ case: { workload, subject, threads }, activity }: Progress): string {
  return `${[workload.label, subject ?? [], plural(threads, "thread")].flat().join(", ")}: ${activity}`;
}

/** Coarse, since it is extrapolated from the steps so far. */
export function timeLeftText(ms: number): string {
  const seconds = Math.max(5, Math.round(ms / 5000) * 5);
  return `About ${seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left`;
}

export function bytesText(bytes: number | undefined): string {
  return bytes === undefined ? "–" : formatBytes(bytes);
}
