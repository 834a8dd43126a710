// Any machine, curve or library is welcome in an import, so a slip in its name would quietly make a new one.
import type { BenchRecord } from "../base/types.ts";
import { CURVES, findCurve, findLibrary, LIBRARIES, plainName } from "../catalog/catalog.ts";
import { isAnagram, isNearly } from "../catalog/nearly.ts";

type Field = "machine" | "curve" | "library";

export interface Misspelling {
  field: Field;
  given: string;
  meant: string;
}

/** The new names that are nearly those of the catalogue, or of the user's `earlier` records. */
export function misspellings(
  names: Partial<Record<Field, string>>,
  earlier: BenchRecord[],
): Misspelling[] {
  const series = earlier.flatMap((record) => record.series);
  const known = {
    machine: earlier.map(({ machine }) => machine.id),
    curve: [...CURVES.map(({ id }) => id), ...series.map(({ curve }) => curve)],
    library: [...LIBRARIES.map(({ id }) => id), ...series.map(({ library }) => library)],
  };
  const meanings: Record<Field, (given: string) => string | undefined> = {
    // Machines are often numbered, so only case and punctuation count as slips there.
    machine: (given) => known.machine.find((id) => plainName(id) === plainName(given)),
    // One character tells real curves apart, as in secp256k1 and secp256r1, so only a swap counts.
    curve: (given) =>
      findCurve(given) ? undefined : known.curve.find((id) => isAnagram(given, id)),
    library: (given) =>
      findLibrary(given) ? undefined : known.library.find((id) => isNearly(given, id)),
  };
  return (["machine", "curve", "library"] as const).flatMap((field) => {
    const given = names[field]?.trim();
    const meant = given && !known[field].includes(given) && meanings[field](given);
    return meant ? [{ field, given, meant }] : [];
  });
}
