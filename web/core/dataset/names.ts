// Any machine, curve or library is welcome in an import, so a slip in its name would quietly make a new one.
import { sort } from "d3-array";
import leven from "leven";
import type { BenchRecord } from "../base/types.ts";
import { CURVES, findCurve, findLibrary, LIBRARIES, plainName } from "../catalog/catalog.ts";
import { isNearly } from "../catalog/nearly.ts";

type Field = "machine" | "curve" | "library";

export interface Misspelling {
  field: Field;
  given: string;
  meant: string;
}

const letters = (name: string) => [...plainName(name)].sort().join("");

/** Swapped digits are the likeliest slip: bls12-831 is bls12-381, and not bls12-461. */
function nearest(given: string, known: string[]): string | undefined {
  const distance = (name: string) =>
    letters(name) === letters(given) ? 0 : leven(plainName(name), plainName(given));
  return sort(
    known.filter((name) => isNearly(given, name)),
    distance,
  )[0];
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
    curve: (given) => (findCurve(given) ? undefined : nearest(given, known.curve)),
    library: (given) => (findLibrary(given) ? undefined : nearest(given, known.library)),
  };
  return (["machine", "curve", "library"] as const).flatMap((field) => {
    const given = names[field]?.trim();
    const meant = given && !known[field].includes(given) && meanings[field](given);
    return meant ? [{ field, given, meant }] : [];
  });
}
