import type { ConfigurationId, DatasetIndex, Note, Query } from "../base/types.ts";
import { machineLabel } from "./labels.ts";

const NAMED_IN_A_NOTE = 3;

const FALLS =
  "A smaller size of an operation takes longer than the one that is priced, so the library changes its method there, or the measurements are noisy.";

/** An estimate's notes for a table of many. Its cells say what is extrapolated, and its notes must be alike to be shared. */
export const notesForATable = (notes: Note[]): Note[] =>
  notes
    .filter(({ kind }) => kind !== "extrapolated")
    .map((note) => (note.kind === "falls" ? { ...note, message: FALLS } : note));

/** Each warning once, with the names of those that it concerns unless that is all of them. */
export function sharedWarnings(answers: { name: string; warnings: string[] }[]): string[] {
  return [...new Set(answers.flatMap(({ warnings }) => warnings))].map((warning) => {
    const names = answers
      .filter(({ warnings }) => warnings.includes(warning))
      .map(({ name }) => name);
    const more =
      names.length > NAMED_IN_A_NOTE ? `; and ${names.length - NAMED_IN_A_NOTE} more` : "";
    return names.length === answers.length
      ? warning
      : `${warning} (${names.slice(0, NAMED_IN_A_NOTE).join("; ")}${more})`;
  });
}

/** A price and timings are of the query's machine, and the others go without. */
export function oneMachineNotes(
  index: DatasetIndex,
  query: Query,
  ids: ConfigurationId[],
): string[] {
  const { usd_per_hour, given, machine } = query;
  if (!machine || ids.every((id) => id.machine === machine)) return [];
  const label = machineLabel(index, machine);
  return [
    ...(usd_per_hour ? [`The price of $${usd_per_hour} an hour is for ${label} alone.`] : []),
    ...(given ? [`Only ${label} is scaled to your timings. The others are as measured.`] : []),
  ];
}

/** A long list of those that are left out would bury the table. */
export const leftOutNotes = (leftOut: string[]): string[] =>
  leftOut.length > NAMED_IN_A_NOTE
    ? [
        `${leftOut.length} configurations cannot price this, and the JSON names each. For example, ${leftOut[0]}`,
      ]
    : leftOut;
