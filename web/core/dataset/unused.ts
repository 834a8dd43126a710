// Whoever brings their own data expects it to be priced, so an answer that does not rest on it says so.
import type { BenchRecord, Cost, Estimate, Note } from "../base/types.ts";
import { machineOf, NO_MACHINE } from "./dataset.ts";

const LISTED_MACHINES = 20;

function machinesOf(records: BenchRecord[]): string[] {
  const priced = records.filter(({ control, machine }) => !control && machine.id !== NO_MACHINE);
  return [...new Set(priced.map((record) => machineOf(record).id))].sort();
}

export function unusedDataNote(records: BenchRecord[]): Note {
  const machines = machinesOf(records);
  const more = machines.length - LISTED_MACHINES;
  const listed = `${machines.slice(0, LISTED_MACHINES).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
  const [only, other] = machines;
  const advice = other
    ? `It holds several machines, so name the one to price: ${listed}.`
    : only
      ? `To price it, name its machine, ${only}, and a curve and library that it has.`
      : "It holds no measurement of a machine that can be priced.";
  return { kind: "unused_data", message: `Your data was not used for this answer. ${advice}` };
}

const restsOnOwn = ({ notes }: { notes: Note[] }) => notes.some(({ kind }) => kind === "own_data");

/** The estimate, with a note if the caller gave `records` and it does not rest on them. */
export function notingUnused(estimate: Estimate, records: BenchRecord[]): Estimate {
  if (records.length === 0 || restsOnOwn(estimate)) return estimate;
  const notes = [unusedDataNote(records), ...estimate.notes];
  return { ...estimate, notes, warnings: notes.map(({ message }) => message) };
}

/** Whether the caller gave `records`, and none of the costs is of a machine in them. */
export function isUnusedBy(costs: Cost[], records: BenchRecord[]): boolean {
  const own = machinesOf(records);
  return records.length > 0 && !costs.some((one) => own.includes(one.machine) || restsOnOwn(one));
}

/** The costs, each with a note if the caller gave `records` and none of the costs rests on them. */
export function notingUnusedIn<Row extends Cost>(costs: Row[], records: BenchRecord[]): Row[] {
  if (!isUnusedBy(costs, records)) return costs;
  const note = unusedDataNote(records);
  return costs.map((one) => ({ ...one, notes: [note, ...one.notes] }));
}
