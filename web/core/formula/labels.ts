import { plural } from "../base/format.ts";
import type { ConfigurationId, DatasetIndex, Estimate, PricedOn } from "../base/types.ts";
import { atAnyVersion, curveLabel, libraryLabel, MACHINES } from "../catalog/catalog.ts";
import { DIMENSIONS } from "./analysis.ts";

export function machineLabel(index: DatasetIndex, id: string): string {
  const [hardware, browser] = id.split("@");
  const listed = MACHINES.find((machine) => machine.id === hardware)?.label;
  const unmeasured = listed && browser ? `${listed}, in a browser` : listed;
  return index.machines.find((machine) => machine.id === id)?.label ?? unmeasured ?? id;
}

export function labelsOf(
  index: DatasetIndex,
  { curve, library, machine }: ConfigurationId,
): ConfigurationId {
  return {
    curve: curveLabel(curve),
    library: libraryLabel(library),
    machine: machineLabel(index, machine),
  };
}

export const describe = (index: DatasetIndex, id: ConfigurationId): string =>
  Object.values(labelsOf(index, id)).join(", ");

/** The library, with its version where that is known. */
export function versionedLabel(index: DatasetIndex, id: ConfigurationId): string {
  const library = atAnyVersion(id.library);
  const { library_version: version } =
    index.configurations.find(
      (one) => one.library === id.library && one.machine === id.machine && one.curve === id.curve,
    ) ?? {};
  return version ? `${libraryLabel(library)} ${version}` : libraryLabel(id.library);
}

/** Each configuration named only by what sets it apart from the others, its library's version included. */
export function distinctNames(index: DatasetIndex, ids: ConfigurationId[]): string[] {
  const versioned = ids.map((id) => versionedLabel(index, id));
  const labels = ids.map((id, i) => {
    const isOneOfSeveral = ids.some(
      (other, j) =>
        atAnyVersion(other.library) === atAnyVersion(id.library) && versioned[j] !== versioned[i],
    );
    return { ...labelsOf(index, id), ...(isOneOfSeveral && { library: versioned[i] as string }) };
  });
  const differing = DIMENSIONS.filter((dimension) =>
    [ids, labels].some((all) => new Set(all.map((one) => one[dimension])).size > 1),
  );
  return labels.map((one) => differing.map((dimension) => one[dimension]).join(", ") || "Estimate");
}

/** Where `on` has put a line, such as "Curve25519, curve25519-dalek". The machine is named if it is not `base`'s. */
export function whereText(index: DatasetIndex, base: ConfigurationId, on: PricedOn[]): string {
  const texts = on.map((one) => {
    const { curve, library, machine } = labelsOf(index, one);
    const threads = one.threads ? [plural(one.threads, "thread")] : [];
    const isMoved = one.curve !== base.curve || one.library !== base.library;
    const isOnlyThreads = !isMoved && one.machine === base.machine && threads.length > 0;
    return [
      ...(isOnlyThreads ? [] : [curve, library]),
      ...(one.machine === base.machine ? [] : [machine]),
      ...threads,
    ].join(", ");
  });
  return texts.join("; ");
}

/** An answer's name, followed by where it is priced if `on` has moved it. */
export const nameWithWhere = (
  index: DatasetIndex,
  name: string,
  { configuration, on }: Pick<Estimate, "configuration" | "on">,
): string => (on ? `${name} (${whereText(index, configuration, on)})` : name);
