// The timings that a user gives for their own machine.
import { InputError } from "../base/errors.ts";
import type { ConfigurationId, Note, Query } from "../base/types.ts";

/** From texts such as `pairing = 486 us`, which can each hold several with `;` between them. Blank ones are passed over. */
export function parseGiven(texts: string[]): Query["given"] {
  const given = new Map<string, string>();
  for (const text of texts.flatMap((one) => one.split(/[;\n]/)).filter((one) => one.trim())) {
    // The call can have named arguments, and the time has none.
    const at = text.lastIndexOf("=");
    const [call, time] = [text.slice(0, Math.max(at, 0)).trim(), text.slice(at + 1).trim()];
    if (!call || !time)
      throw new InputError("arguments", `"${text}" is not a timing such as pairing = 486 us.`);
    if (given.has(call)) throw new InputError("arguments", `${call} is given twice.`);
    given.set(call, time);
  }
  return given.size > 0 ? Object.fromEntries(given) : undefined;
}

export const givenTexts = ({ given = {} }: Pick<Query, "given">): string[] =>
  Object.entries(given).map((timing) => timing.join(" = "));

export function givenNotes(query: Query, { curve, library }: ConfigurationId): Note[] {
  const [first] = Object.keys(query.given ?? {});
  if (first === undefined) return [];
  // A timing that `on` ties to a configuration needs no reminder of which that is.
  const of = first.startsWith("on(") ? "" : `, which are taken to be of ${curve} / ${library}`;
  return [{ kind: "given", message: `The times are scaled to your own timings${of}.` }];
}
