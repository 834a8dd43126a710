// Samples that release 6d55907 wrote: records of format 1, a collector's folder, a shared link, and
// what its command took and answered. Those in `format-2` are what release e2b3643 wrote. They are
// never regenerated.
import { readFileSync } from "node:fs";
import { inRoot } from "../scripts/tools/paths.ts";

export const RELEASE = inRoot("test-support/release");
export const releasedText = (name) => readFileSync(`${RELEASE}/${name}`, "utf8");
export const released = (name) => JSON.parse(releasedText(name));

/** Each field of `old` that `now` lacks, or has with another type. */
export function changedFields(old, now, place = "") {
  const typeOf = (value) =>
    value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  if (typeOf(old) !== typeOf(now)) return [`${place}: ${typeOf(old)} became ${typeOf(now)}`];
  if (typeof old !== "object" || old === null) return [];
  // A list may have more or fewer entries with other data, but they are all of one type.
  const keys = Array.isArray(old) ? Object.keys(old).slice(0, 1) : Object.keys(old);
  return keys.flatMap((key) => changedFields(old[key], now[key], `${place}.${key}`));
}
