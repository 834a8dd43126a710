// The calculator's state is its address. A link carries everything, and the dataset's version.
import {
  type inferParserType,
  parseAsArrayOf,
  parseAsInteger,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
} from "nuqs";
import { useCallback, useRef, useState } from "react";
import type { ConfigurationId } from "../../core/base/types.ts";
import { DIMENSIONS } from "../../core/formula/analysis.ts";
import { DEFAULT_FORMULA } from "./query.ts";

export const VIEWS = {
  terms: "Breakdown",
  sweep: "Sweep",
  table: "Table",
  compare: "Compare",
  solve: "Solve",
};

/** In place of a prover's version: the one on the prover's usual machine, since the visitor has chosen no machine. */
export const USUAL_VERSION = "usual";
export const DEFAULT_TO = "2^24";

export const FIELDS = {
  f: parseAsString.withDefault(DEFAULT_FORMULA).withOptions({ clearOnDefault: false }),
  line: parseAsString,
  curve: parseAsString,
  library: parseAsString,
  machine: parseAsString,
  threads: parseAsInteger,
  cores: parseAsString.withDefault(""),
  method: parseAsStringLiteral(["model", "paper"]).withDefault("model"),
  price: parseAsString.withDefault(""),
  given: parseAsString.withDefault(""),
  view: parseAsStringLiteral(Object.keys(VIEWS) as (keyof typeof VIEWS)[]).withDefault("terms"),
  x: parseAsString.withDefault("n"),
  from: parseAsString.withDefault("2^4"),
  to: parseAsString.withDefault(DEFAULT_TO),
  sizes: parseAsString,
  points: parseAsString.withDefault(""),
  lines: parseAsStringLiteral(["one", "results", ...DIMENSIONS]).withDefault("one"),
  rows: parseAsStringLiteral(["size", ...DIMENSIONS]).withDefault("size"),
  step: parseAsStringLiteral(["2", "4"]).withDefault("2"),
  among: parseAsArrayOf(parseAsString).withDefault([]),
  across: parseAsStringLiteral([...DIMENSIONS, "curve_fixed", "all"]).withDefault("curve_fixed"),
  within: parseAsString,
  a: parseAsString.withDefault(""),
  b: parseAsString.withDefault(""),
  rival: parseAsString.withDefault(""),
  // The prover form is open while the link names a prover.
  prover: parseAsString,
  version: parseAsString,
  constraints: parseAsString.withDefault("2^20"),
  inputs: parseAsString.withDefault("2"),
  witness: parseAsStringLiteral(["dense", "bits", "ones"]).withDefault("dense"),
  v: parseAsString,
  snapshot: parseAsString,
};

export type Link = inferParserType<typeof FIELDS>;

/** What belongs to one formula, and is cleared when an example or a file takes its place. */
export const NEW_FORMULA: Partial<Link> = {
  line: null,
  sizes: null,
  points: "",
  within: null,
  a: "",
  b: "",
  snapshot: null,
};

/** Resolves once the address has changed. */
export type Update = (change: Partial<Link>) => Promise<unknown>;

/**
 * Defaults can differ between builds, so after any change the address has all that the answer depends
 * on. But what the visitor has not chosen stays open in the `Link`, so that it can follow the formula:
 * `settle` says what it came to.
 */
export function useLink(
  version: string,
  todaysVersion: string,
): [link: Link, update: Update, settle: (on?: ConfigurationId) => void] {
  const [link, set] = useQueryStates(FIELDS);
  const [open, setOpen] = useState(() => DIMENSIONS.filter((dimension) => !link[dimension]));
  const address = useRef<{ on?: ConfigurationId; isChanged?: boolean }>({});
  const update: Update = useCallback(
    (change) => {
      address.current.isChanged = true;
      if (DIMENSIONS.some((dimension) => change[dimension]))
        setOpen((before) => before.filter((dimension) => !change[dimension]));
      const v = change.snapshot === null ? todaysVersion : version;
      return set((now) => ({ f: now.f, ...address.current.on, v, ...change }));
    },
    [set, version, todaysVersion],
  );
  const settle = (on?: ConfigurationId) => {
    address.current.on = on;
    if (on && address.current.isChanged) set(on);
  };
  return [
    { ...link, ...Object.fromEntries(open.map((dimension) => [dimension, null])) },
    update,
    settle,
  ];
}
