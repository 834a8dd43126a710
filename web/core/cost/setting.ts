// All that a question leaves open, decided once: the machine, curve, version and shape to price.
import { max } from "d3-array";
import { InputError } from "../base/errors.ts";
import type {
  Circuit,
  ConfigurationSummary,
  CostNote,
  CostQuery,
  DatasetMachine,
  Level,
  Prover,
  ProverVersion,
  RuntimeKind,
} from "../base/types.ts";
import { curveId, curveLabel, findLibrary } from "../catalog/catalog.ts";
import { caveatOf } from "../catalog/provers.ts";
import {
  covers,
  isVersion,
  nearestVersion,
  versionForLibrary,
  versionOfRun,
  versionText,
} from "../catalog/versions.ts";
import { toolchainOf } from "../circuits/fields.ts";
import { completed, defaultsAssumed, KINDS, type Rewritten, rewritten } from "../circuits/shape.ts";
import type { Run } from "../dataset/runs.ts";
import { type Estimator, isRefused } from "../formula/estimator.ts";
import { machinesCalled, machinesIn, runtimeOfRun, runtimeOn } from "./machines.ts";
import { circuitOf } from "./measured.ts";
import { fastestRun, runsOfStatement, runWithCircuit } from "./statement.ts";

/** What a cost is made from. */
export interface Evidence {
  estimator: Estimator;
  /** A back-test leaves out those that it predicts. */
  runs: Run[];
  /** In place of the recipes' fitted constants, for fitting them. */
  constants?: Record<string, number>;
  /** In place of each prover's fitted levels, likewise. */
  levels?: Record<string, Level[]>;
  /** Whether to estimate even a circuit that was measured, as a comparison of two circuits must. */
  estimatesOnly?: boolean;
}

/** A question about one given circuit, and not about a statement. */
export type CircuitQuery = Omit<CostQuery, "statement"> & { circuit: Circuit };

export interface Setting {
  prover: Prover;
  version: ProverVersion;
  machine: DatasetMachine;
  runtime: RuntimeKind;
  curve: string;
  circuit: Circuit;
  threads?: number;
  /** The cores that a time is for, where they are not those of the measurements. */
  cores?: number;
  /** Its run on this machine of the statement that is asked about. */
  stated?: Run;
  /** Whether the prover cannot read the files that the circuit came in. */
  needsRewrite: boolean;
  /** The prover's own library on this machine, if that was measured. */
  arithmetic?: ConfigurationSummary;
  /** The finished runs of this version on this machine and curve, with the most threads allowed. */
  runs: Run[];
  notes: CostNote[];
}

/** A statement has no circuit for a prover whose runs of it do not record one, or that has no runs of it. */
export type OpenSetting = Omit<Setting, "circuit"> & { circuit?: Circuit };

export const hasCircuit = (setting: OpenSetting): setting is Setting =>
  setting.circuit !== undefined;

/** In the estimator's order of preference. */
export function configurationsOf(
  estimator: Estimator,
  selection: { library?: string; curve?: string },
): ConfigurationSummary[] {
  const found = estimator.candidates(selection);
  return isRefused(found) ? [] : found;
}

const unsupported = (message: string) => new InputError("unsupported", message);

/** Those of its recipes, and then any other on which it has run the statement. */
function curvesFor({ runs }: Evidence, prover: Prover, query: CostQuery): string[] {
  const { curve, circuit, statement } = query;
  const ran = (statement ? runsOfStatement(statement, runs) : []).filter(
    (run) => run.prover === prover.id,
  );
  const curves = [...new Set([...prover.curves, ...ran.map((run) => run.curve)])];
  const [asked, other] = new Set(
    [curve, circuit?.curve].flatMap((name) => (name ? [curveId(name)] : [])),
  );
  if (other)
    throw new InputError(
      "arguments",
      `The circuit is for ${curveLabel(other)}, so it cannot be proved on ${curveLabel(asked as string)}.`,
    );
  if (!asked) return curves;
  if (curves.includes(asked)) return [asked];
  throw unsupported(
    `${prover.label} is priced on ${prover.curves.map(curveLabel).join(" and ")}, not on ${curveLabel(asked)}.`,
  );
}

/** Those with the prover's arithmetic come first, and of them those that go with the version. */
function likelyMachines(
  { estimator, runs }: Evidence,
  prover: Prover,
  { version, runtime }: CostQuery,
  curves: string[],
): DatasetMachine[] {
  const own = configurationsOf(estimator, { library: prover.library }).filter(({ curve }) =>
    curves.includes(curve),
  );
  const isOfVersion = ({ library_version }: ConfigurationSummary) =>
    version &&
    versionForLibrary(prover.versions, library_version) === nearestVersion(prover, version);
  const withRuns = new Set(
    runs
      .filter((run) => run.prover === prover.id && !run.failure && run.kind !== "submitted")
      .map(({ machine }) => machine.id),
  );
  const usual = configurationsOf(estimator, {});
  const order = [
    ...own.filter(isOfVersion),
    ...own,
    ...usual.filter(({ machine }) => withRuns.has(machine)),
    ...usual,
  ];
  const all = machinesIn(estimator.index, runtime);
  return [
    ...new Set([...order.flatMap(({ machine }) => all.filter(({ id }) => id === machine)), ...all]),
  ];
}

function withMostThreads(runs: Run[], limit: number | undefined): Run[] {
  const allowed = runs.filter(({ threads = Infinity }) => threads <= (limit ?? Infinity));
  const most = max(allowed, ({ threads }) => threads);
  return allowed.filter(({ threads = most }) => threads === most);
}

/** Where the arithmetic was measured on fewer threads than the prover has, it is priced on those. */
export function coresFor(
  { prover, arithmetic }: Pick<Setting, "prover" | "arithmetic">,
  threads: number | undefined,
): number | undefined {
  const measured = arithmetic?.threads.at(-1);
  const isShort = measured && threads && measured < threads;
  return isShort && !findLibrary(prover.library)?.serial ? threads : undefined;
}

/** A prover that a phone has no app of is priced in its browser. */
function machinesAsked(
  { estimator: { index } }: Evidence,
  name: string,
  runtime?: RuntimeKind,
): DatasetMachine[] {
  const called = machinesCalled(index, name, runtime);
  const isPhone = !runtime && called[0]?.hardware.class === "phone";
  return isPhone ? [...called, ...machinesCalled(index, name, "browser")] : called;
}

const noRuntime = ({ label, runtimes }: Prover) =>
  unsupported(`The runtimes that ${label} is priced in are: ${runtimes.join(", ")}.`);

export function machineFor(evidence: Evidence, prover: Prover, query: CostQuery): DatasetMachine {
  const curves = curvesFor(evidence, prover, query);
  const machines = query.machine
    ? machinesAsked(evidence, query.machine, query.runtime)
    : likelyMachines(evidence, prover, query, curves);
  const machine = machines.find((one) => runtimeOn(prover, one, query.runtime));
  if (machine) return machine;
  throw noRuntime(prover);
}

/** Whether a prover can prove a circuit that nobody has written again for it. */
export function takesAsItIs(prover: Prover, circuit: Circuit): boolean {
  const toolchain = toolchainOf(circuit);
  if (toolchain && !prover.reads?.includes(toolchain)) return false;
  if (circuit.kind === "gates")
    return (
      prover.circuit === "gates" &&
      (circuit.system ? prover.system === circuit.system : prover.system === "plonk")
    );
  // snarkjs makes gates of circom's constraints by itself, and the reader has counted them.
  const hasGates = toolchain === "circom" && circuit.kind === "r1cs" && circuit.gates !== undefined;
  return prover.circuit === circuit.kind || (hasGates && prover.circuit === "gates");
}

function laidOutFor(prover: Prover, circuit: Circuit): Rewritten {
  if (circuit.kind === "gates" && (circuit.system ?? prover.system) !== prover.system)
    throw unsupported(
      `These are the gates of ${circuit.system}, which say nothing of the circuit's size in ${prover.label}.`,
    );
  const laidOut = rewritten(circuit, prover.circuit);
  if (laidOut) return laidOut;
  throw unsupported(`${prover.label} takes ${KINDS[prover.circuit]}, not ${KINDS[circuit.kind]}.`);
}

/** Of a machine's runs by one prover, the one that answers a question about a statement. */
function statedRun(prover: Prover, runs: Run[], query: CostQuery, curves: string[]) {
  const { statement, version, threads, cores } = query;
  const asked = isVersion(version) && nearestVersion(prover, version);
  const ofStatement = (statement ? runsOfStatement(statement, runs) : []).filter(
    (run) => !asked || versionOfRun(prover, run) === asked,
  );
  const limit = threads ?? (ofStatement.some((run) => run.threads === cores) ? cores : undefined);
  const onEachCurve = curves.map((curve) =>
    withMostThreads(
      ofStatement.filter((run) => run.curve === curve),
      limit,
    ),
  );
  return fastestRun(onEachCurve.find((found) => found.length > 0) ?? []);
}

export function settingOf(evidence: Evidence, prover: Prover, query: CircuitQuery): Setting;
export function settingOf(evidence: Evidence, prover: Prover, query: CostQuery): OpenSetting;
export function settingOf(evidence: Evidence, prover: Prover, query: CostQuery): OpenSetting {
  const { statement } = query;
  const curves = curvesFor(evidence, prover, query);
  const machine = machineFor(evidence, prover, query);
  const here = evidence.runs.filter(
    (run) => run.prover === prover.id && !run.failure && run.machine.id === machine.id,
  );
  // Barretenberg runs in Node and natively, and a machine may have runs of only one.
  const runtimeWith = (runs: Run[]) =>
    prover.runtimes.find((one) => runs.some((run) => runtimeOfRun(prover, run) === one));
  const preferred = statement && runtimeWith(runsOfStatement(statement, here));
  const runtime = runtimeOn(prover, machine, query.runtime ?? preferred ?? runtimeWith(here));
  if (!runtime) throw noRuntime(prover);

  const finished = here.filter((run) => runtimeOfRun(prover, run) === runtime);
  const stated = statedRun(prover, finished, query, curves);
  const origin = stated ?? (statement && runWithCircuit(statement, prover, evidence.runs, curves));
  const given = origin ? circuitOf(origin) : query.circuit;
  const laidOut = given && laidOutFor(prover, given);
  const needsRewrite = Boolean(
    !origin && given && toolchainOf(given) && !takesAsItIs(prover, given),
  );
  const measured = evidence.estimator.index.configurations.filter(
    (one) => one.library === prover.library && one.machine === machine.id,
  );
  const curve =
    stated?.curve ??
    curves.find((id) => [...measured, ...finished].some((one) => one.curve === id)) ??
    (curves[0] as string);
  const arithmetic = measured.find((one) => one.curve === curve);
  const onCurve = finished.filter((run) => run.curve === curve);

  const latest = onCurve.at(-1);
  const version = isVersion(query.version)
    ? nearestVersion(prover, query.version)
    : ((stated && versionOfRun(prover, stated)) ??
      versionForLibrary(prover.versions, arithmetic?.library_version) ??
      (latest ? versionOfRun(prover, latest) : nearestVersion(prover)));
  const assumptions = [
    needsRewrite
      ? "It cannot read this circuit's files, so the circuit must be written again."
      : [],
    laidOut ? [...laidOut.assumptions, ...defaultsAssumed(laidOut.circuit)] : [],
    (laidOut && prover.assumption) ?? [],
    caveatOf(prover) ?? [],
    origin ? `The circuit is ${origin.circuit}, from the runs of ${origin.source}.` : [],
  ].flat();
  const notes = assumptions.map((message): CostNote => ({ kind: "assumption", message }));
  if (query.version && !covers(version, query.version))
    notes.push({
      kind: "other_version",
      message: `There is no recipe for version ${query.version}, so this is the nearest: ${versionText(version)}.`,
    });

  const runs = withMostThreads(
    onCurve.filter((run) => versionOfRun(prover, run) === version),
    query.threads ??
      (onCurve.some(({ threads }) => threads === query.cores) ? query.cores : undefined),
  );
  // A browser's workers are as many as its measurements had, and a statement's run is taken as it is.
  const available =
    runtime === "browser" || query.threads || stated ? undefined : machine.hardware.cores;
  return {
    prover,
    version,
    machine,
    runtime,
    curve,
    circuit: laidOut && completed(laidOut.circuit),
    threads: query.threads,
    cores: query.cores ?? coresFor({ prover, arithmetic }, available),
    stated,
    needsRewrite,
    arithmetic,
    runs,
    notes,
  };
}
