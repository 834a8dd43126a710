import type { Refusal } from "../core/base/types.ts";

/** What every function of the package rejects with. Read its `kind`, since messages may be reworded. */
export class ZkgaugeError extends Error {
  override readonly name: string = "ZkgaugeError";
  /** What sort of cause it has. */
  readonly kind: Refusal["kind"];
  /** The place in the formula, in UTF-16 code units. */
  readonly span: Refusal["span"];
  /** Text to put there. */
  readonly suggestion: Refusal["suggestion"];

  constructor({
    kind = "malformed",
    message,
    span,
    suggestion,
  }: Partial<Refusal> & { message: string }) {
    super(message);
    this.kind = kind;
    this.span = span;
    this.suggestion = suggestion;
  }
}
