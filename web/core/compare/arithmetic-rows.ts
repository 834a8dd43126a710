// Which configurations the Arithmetic tab compares, and what each is called.
import { greatest, group } from "d3-array";
import type { Configuration, DatasetIndex, DatasetSeries } from "../base/types.ts";
import {
  atAnyVersion,
  CURVES,
  curveLabel,
  findCurve,
  isSized,
  libraryLabel,
} from "../catalog/catalog.ts";
import { securityOfCurve } from "../catalog/security.ts";
import { labelsOf, machineLabel } from "../formula/labels.ts";
import { type Appearance, appearanceOf } from "../views/arithmetic.ts";
import { type Choices, numbering } from "./contest.ts";
import { chooseAmong, chooseThreads, limitText } from "./selecting.ts";

/** A configuration in the table. Its `series` has one for each operation: that on the most threads allowed. */
export interface Contender extends Configuration, Appearance {
  isOwn: boolean;
  /** All its series, on any threads. */
  measured: DatasetSeries[];
}

export interface Contenders {
  contenders: Contender[];
  called(name: string): Contender;
  context: string;
  entrantLabel: string;
  /** The most threads that a figure may have used, if the visitor has set a limit. */
  threads?: number;
  /** What must be said of comparing them. */
  remarks: string[];
}

/** What is meant by 128-bit security today: BLS12-381 has 126 bits, and Curve25519 has 125. */
export const STRONG_BITS = 120;

export const isStrong = (curve: string): boolean =>
  (securityOfCurve(curve)?.bits ?? 0) >= STRONG_BITS;

/** The catalogue has the fields of STARKs beside its curves. They are too small to have a curve's security. */
export const isSmallField = (curve: string): boolean =>
  (findCurve(curve)?.scalar_bits ?? Infinity) <= 128;

const FAMILIES: Record<string, [label: string, has: (curve: string) => boolean]> = {
  curves: ["All curves", (curve) => !isSmallField(curve)],
  pairing: ["Pairing-friendly curves", (curve) => findCurve(curve)?.g2_degree !== undefined],
  strong: [`Curves of ${STRONG_BITS} bits or more`, isStrong],
  fields: ["Small fields, for STARKs", isSmallField],
  all: ["All curves and fields", () => true],
};

const isImported = ({ series }: Configuration) => series.some(({ kind }) => kind === "imported");

function chooseCurves(all: Configuration[], choices: Choices, hasFamilies: boolean) {
  const measured = new Set(all.map(({ curve }) => curve));
  const curves = [...new Set([...CURVES.map(({ id }) => id), ...measured])].filter((id) =>
    measured.has(id),
  );
  const families = Object.entries(hasFamilies ? FAMILIES : {}).filter(([, [, has]]) =>
    curves.some(has),
  );
  const id = choices.choose("curve", "Curve", [
    ...families.map(([name, [label]]) => [name, label] as const),
    ...curves.map((curve) => [curve, curveLabel(curve)] as const),
  ]);
  const [, [label, has]] = families.find(([name]) => name === id) ?? [
    id,
    [curveLabel(id), (curve: string) => curve === id],
  ];
  return { label, configurations: all.filter(({ curve }) => has(curve)) };
}

const fullest = (groups: Map<string, Configuration[]>) =>
  greatest(groups, ([, own]) => own.length)?.[0] ?? "";

/** A machine that has nothing but the visitor's imports is shown with the usual one, so that they have rivals. */
function onOneMachine(index: DatasetIndex, all: Configuration[], choices: Choices, usual: string) {
  const [label, chosen] = chooseAmong(choices, "machine", "Machine", all, {
    idOf: ({ machine }) => machine,
    labelOf: ({ machine }) => machineLabel(index, machine),
    preferred: (groups) => [usual, fullest(groups)],
  });
  const shipped = group(
    all.filter((one) => !isImported(one)),
    ({ machine }) => machine,
  );
  const rivals = chosen.every(isImported) && (shipped.get(usual) ?? shipped.get(fullest(shipped)));
  return rivals
    ? ([machineLabel(index, rivals[0]?.machine ?? ""), rivals] as const)
    : ([label, chosen] as const);
}

const ofOneLibrary = (all: Configuration[], choices: Choices) =>
  chooseAmong(choices, "library", "Library", all, {
    idOf: ({ library }) => atAnyVersion(library),
    labelOf: ({ library }) => libraryLabel(atAnyVersion(library)),
    preferred: (groups) => [fullest(groups)],
  });

function onMostThreads(all: DatasetSeries[], limit: number): DatasetSeries[] {
  const allowed = all.filter(
    ({ operation, threads = Infinity }) => threads <= limit || !isSized(operation),
  );
  return [...group(allowed, ({ operation }) => operation).values()].map(
    (own) => greatest(own, ({ threads = 0 }) => threads) as DatasetSeries,
  );
}

/** The visitor's imports stand beside whatever else is chosen. `usual` is the machine to open on. */
export function chooseContenders(
  index: DatasetIndex,
  all: Configuration[],
  choices: Choices,
  usual: string,
): Contenders {
  const isByMachine =
    choices.choose("by", "Rows", [
      ["library", "Libraries and curves"],
      ["machine", "Machines"],
    ]) === "machine";
  const { label, configurations } = chooseCurves(all, choices, !isByMachine);
  const [subject, chosen] = isByMachine
    ? ofOneLibrary(configurations, choices)
    : onOneMachine(index, configurations, choices, usual);
  const guests = configurations.filter((one) => isImported(one) && !chosen.includes(one));
  const rows = [...chosen, ...guests];
  const limit = chooseThreads(
    choices,
    rows.flatMap(({ series }) =>
      series.flatMap((one) => (isSized(one.operation) ? [one.threads] : [])),
    ),
  );

  const hasOneCurve = rows.every(({ curve }) => curve === rows[0]?.curve);
  const nameOf = (one: Configuration) => {
    const { library, curve, machine } = labelsOf(index, one);
    const what = hasOneCurve ? library : `${library} on ${curve}`;
    if (guests.includes(one)) return `${what} (yours, on ${machine})`;
    const name = !isByMachine ? what : library === subject ? machine : `${machine}, ${library}`;
    return isImported(one) ? `${name} (yours)` : name;
  };
  const elsewhere = [...new Set(guests.map(({ machine }) => machineLabel(index, machine)))];
  const numbered = numbering();
  const contenders = rows.map((one) => ({
    ...one,
    ...appearanceOf(index, one, numbered(nameOf(one)), isByMachine),
    isOwn: isImported(one),
    measured: one.series,
    series: onMostThreads(one.series, limit),
  }));
  const byName = new Map(contenders.map((one) => [one.name, one]));
  return {
    contenders,
    called: (name) => byName.get(name) as Contender,
    context: [hasOneCurve ? curveLabel(rows[0]?.curve ?? "") : label, subject, limitText(limit)]
      .filter(Boolean)
      .join(", "),
    entrantLabel: isByMachine ? "Machine" : hasOneCurve ? "Library" : "Library and curve",
    threads: limit < Infinity ? limit : undefined,
    remarks: isByMachine
      ? [
          `This compares machines on ${subject} with ${label}${guests.length > 0 ? ", and your own libraries beside it" : ""}.`,
        ]
      : guests.length > 0
        ? [
            `Your figures are from ${elsewhere.join("; ")}, and the others from ${subject}, so part of any difference is the hardware.`,
          ]
        : [],
  };
}
