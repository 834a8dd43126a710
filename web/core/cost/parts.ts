// What a proving time includes besides the proof: start-up, key loading and witness generation.
import type { Figure, Included, Prover, ProverVersion } from "../base/types.ts";
import { PARTS } from "./figures.ts";
import type { Priced } from "./recipe.ts";

interface Program {
  prover: Prover;
  version: ProverVersion;
}

/** A proving time, with the parts that are in it. */
export interface ProvingTime extends Priced {
  includes: Included[];
}

export const ALL_PARTS = Object.keys(PARTS) as Included[];

/** Those of them that have a recipe of their own, in a fixed order. */
export const pricedParts = ({ version }: Pick<Program, "version">, parts: Included[]): Included[] =>
  ALL_PARTS.filter((part) => parts.includes(part) && version.recipes[PARTS[part].figure]);

/** Those that no recipe counts, not even the one for proving. */
export const unpricedParts = (program: Program, parts: Included[]): Included[] =>
  parts.filter(
    (part) => ![...program.prover.includes, ...pricedParts(program, parts)].includes(part),
  );

/** The figures that add up to a proving time with these parts. */
export const figuresWith = (program: Pick<Program, "version">, parts: Included[]): Figure[] => [
  "prove",
  ...pricedParts(program, parts).map((part) => PARTS[part].figure),
];
