// Tests of what a parsed JSON document holds.

export type JsonObject = Record<string, unknown>;

export const isRecord = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** No circuit's input is nested so deeply, and a damaged file must not overflow the stack. */
const DEEPEST = 32;
const INTEGER = /^-?(?:\d+|0x[\da-f]+)$/i;
const SIGNAL_NAME = /^[a-z_$][\w$.[\]]*$/i;

/** Whether it is a field element as circom's tools write one, or lists or named groups of them. */
export function holdsOnlySignals(value: unknown, depth = 0): boolean {
  if (typeof value === "string") return INTEGER.test(value);
  if (typeof value !== "object") return true;
  if (value === null || depth > DEEPEST) return false;
  const hasNames = Array.isArray(value) || Object.keys(value).every((key) => SIGNAL_NAME.test(key));
  return hasNames && Object.values(value).every((one) => holdsOnlySignals(one, depth + 1));
}
