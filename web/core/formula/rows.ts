// How a row of exported data says what its figure was priced on.
import { zip } from "d3-array";
import type { Table } from "../base/table.ts";
import type { DatasetIndex, Estimate, PricedOn } from "../base/types.ts";
import { keyOf } from "../dataset/merge.ts";

type Answer = Pick<Estimate, "configuration" | "on">;
type Row = Table["data"][0];

/** Stands between the ids of a figure that is priced on several configurations. */
const AND = " + ";

const joined = ({ configuration, on }: Answer, field: (one: PricedOn) => unknown) => {
  const values = (on ?? [configuration]).map(field);
  return values.some((value) => value !== undefined) ? values.join(AND) : undefined;
};

export const idsOf = (answer: Answer): Record<"curve" | "library" | "machine", string> => ({
  curve: joined(answer, ({ curve }) => curve) as string,
  library: joined(answer, ({ library }) => library) as string,
  machine: joined(answer, ({ machine }) => machine) as string,
});

export function configurationData(index: DatasetIndex, answer: Answer): Row {
  const versionOf = (id: PricedOn) =>
    index.configurations.find((one) => one.machine === id.machine && keyOf(one) === keyOf(id))
      ?.library_version;
  const thread_limit = joined(answer, ({ threads }) => threads);
  return {
    ...idsOf(answer),
    library_version: joined(answer, versionOf),
    ...(thread_limit && { thread_limit }),
  };
}

/** What `configurationData` was given, for each of some rows. Each is listed once. */
export function configurationsIn(rows: Row[]): PricedOn[] {
  const all = rows.flatMap(({ curve, library, machine, thread_limit = "" }) => {
    const limits = `${thread_limit}`.split(AND);
    return zip(...[curve, library, machine].map((ids) => `${ids}`.split(AND))).map(
      ([curve = "", library = "", machine = ""], i) => ({
        curve,
        library,
        machine,
        threads: Number(limits[i]) || undefined,
      }),
    );
  });
  return [...new Map(all.map((one) => [JSON.stringify(one), one])).values()];
}
