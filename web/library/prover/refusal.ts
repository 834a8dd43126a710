import { InputError, messageOf } from "../../core/base/errors.ts";
import type { Refusal } from "../../core/base/types.ts";

/** Gives any error a kind. The prover's WASM names its own, and a failed allocation is a `RangeError`. */
export function refusalFrom(error: unknown): Refusal {
  if (error instanceof InputError) return error.refusal;
  const { kind = error instanceof RangeError ? "limit" : "unavailable" } = Object(error);
  const text = messageOf(error).replace(/\.?$/, ".");
  return { kind, message: text.charAt(0).toUpperCase() + text.slice(1) };
}
