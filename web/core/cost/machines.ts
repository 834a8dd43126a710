// From a machine's name and a runtime to the dataset's machines, where a browser is one of its own.
import { InputError } from "../base/errors.ts";
import type { DatasetIndex, DatasetMachine, Prover, RuntimeKind } from "../base/types.ts";
import { MACHINES, plainName } from "../catalog/catalog.ts";
import { machineOf } from "../dataset/dataset.ts";
import type { Run } from "../dataset/runs.ts";

const isBrowser = ({ runtime }: DatasetMachine) => runtime.kind === "browser";

export function machinesIn({ machines }: DatasetIndex, runtime?: RuntimeKind): DatasetMachine[] {
  return machines.filter((machine) => !runtime || isBrowser(machine) === (runtime === "browser"));
}

/** One, or one for each browser. A machine without data in the runtime still has sizes to give. */
export function machinesCalled(
  index: DatasetIndex,
  name: string,
  runtime?: RuntimeKind,
): DatasetMachine[] {
  const isCalled = ({ id, label = id }: { id: string; label?: string }) =>
    [name, `aws_${name}`].some((asked) =>
      [id, label].some((known) => plainName(known) === plainName(asked.trim())),
    );
  const named = index.machines.find(({ id }) => id === name) ?? index.machines.find(isCalled);
  if (!named && name.endsWith("@browser"))
    return machinesCalled(index, name.slice(0, -"@browser".length), "browser");
  const hardware =
    named?.hardware ?? [...index.machines.map((one) => one.hardware), ...MACHINES].find(isCalled);
  if (!hardware) {
    const known = index.machines
      .map(({ id }) => id)
      .sort()
      .join(", ");
    throw new InputError(
      "unknown_configuration",
      `There is no machine "${name}". The dataset has ${known}.`,
      { subject: name },
    );
  }
  if (named && (!runtime || isBrowser(named) === (runtime === "browser"))) return [named];
  const fitting = machinesIn(index, runtime).filter((one) => one.hardware.id === hardware.id);
  return fitting.length > 0
    ? fitting
    : [machineOf({ machine: hardware, runtime: { kind: runtime ?? "native" } })];
}

/** Nothing, if the prover does not run there. A phone has apps and a browser, and no Node. */
export function runtimeOn(
  { runtimes }: Prover,
  machine: DatasetMachine,
  asked?: RuntimeKind,
): RuntimeKind | undefined {
  if (isBrowser(machine))
    return runtimes.find((runtime) => runtime === "browser" && (asked ?? runtime) === runtime);
  const isPhone = machine.hardware.class === "phone";
  const wanted = isPhone && asked !== "node" ? "app" : asked;
  return runtimes.find(
    (runtime) =>
      runtime !== "browser" && (wanted ?? runtime) === runtime && !(isPhone && runtime === "node"),
  );
}

/** zkgauge's harness and upstream call a run in Node native too, so the record's word is only a preference. */
export const runtimeOfRun = (prover: Prover, { machine }: Run): RuntimeKind | undefined =>
  runtimeOn(prover, machine, machine.runtime.kind) ?? runtimeOn(prover, machine);
