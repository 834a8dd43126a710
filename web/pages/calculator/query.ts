import { parseNumber } from "../../core/base/numbers.ts";
import type { Query } from "../../core/base/types.ts";
import { parseGiven } from "../../core/formula/given.ts";

export const DEFAULT_FORMULA = "2*msm_G1(2^20)+fft(2^21)";

/** What is too long to send to a server stands after the `#`, written in the same way as the rest. */
export const linkParameters = (): URLSearchParams =>
  new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);

/** The parameters of a link that the answer depends on. */
export type Asked = Partial<
  Record<
    "f" | "line" | "curve" | "library" | "machine" | "cores" | "method" | "price" | "given",
    string | null
  > & { threads: string | number | null }
>;

/** It throws if the timings cannot be read. */
export function queryOf(asked: Asked): Query {
  const [cores, price] = [asked.cores?.trim(), asked.price?.trim()];
  const threads = Number.parseInt(`${asked.threads}`, 10);
  return {
    formula: asked.f ?? DEFAULT_FORMULA,
    line: asked.line || undefined,
    curve: asked.curve || undefined,
    library: asked.library || undefined,
    machine: asked.machine || undefined,
    threads: threads > 0 ? threads : undefined,
    method: asked.method === "paper" ? "paper" : "model",
    // What is not a number must be refused, not passed over for the machine's own cores or its listed price.
    cores: cores ? Number(/^\d{1,9}$/.exec(cores) ?? 0) : undefined,
    usd_per_hour: price ? (parseNumber(price) ?? -1) : undefined,
    given: parseGiven([asked.given ?? ""]),
  };
}
