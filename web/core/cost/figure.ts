// Any figure of a cost but the proving time and its rent: from a run if there is one, or else estimated.
import type { Circuit, Figure, Included, Note } from "../base/types.ts";
import { curveLabel, libraryLabel } from "../catalog/catalog.ts";
import { versionText } from "../catalog/versions.ts";
import { isRefused, type Refused } from "../formula/estimator.ts";
import { FIGURES, PARTS } from "./figures.ts";
import { fromRun } from "./from-run.ts";
import { noArithmetic } from "./proving.ts";
import { fromRecipes, type Priced } from "./recipe.ts";
import { scaledTime } from "./scaled.ts";
import {
  configurationsOf,
  type Evidence,
  hasCircuit,
  type OpenSetting,
  type Setting,
} from "./setting.ts";

const ANY_CIRCUIT: Circuit = { kind: "r1cs", constraints: 1 };

export const absent = (message: string): Refused => ({ error: { kind: "unsupported", message } });

export const NO_RECIPE = absent(
  "No recipe gives this, and this machine has no run with exactly these dimensions.",
);

/** Why nothing can be estimated for a statement. */
export const noCircuit = ({ stated }: OpenSetting): Refused =>
  absent(
    stated
      ? "Its run did not measure this, and does not record the circuit's dimensions to estimate it from."
      : "No run records a circuit of this statement that it can prove, and another prover's circuit would say nothing of its cost.",
  );

/** A recipe that another version's runs have tested keeps that interval, and must say so. */
function testedElsewhere({ prover, version }: Setting, figure: Figure): Note[] {
  const tested = prover.versions.find(
    ({ recipes, backtests }) =>
      recipes[figure] === version.recipes[figure] &&
      backtests?.some((test) => test.figure === figure),
  );
  // A contract is the same whichever version proves.
  if (!tested || tested === version || figure === "gas") return [];
  return [
    {
      kind: "other_version",
      message: `Its recipe was back-tested on version ${versionText(tested)} alone.`,
    },
  ];
}

export async function estimatedFigure(
  evidence: Evidence,
  setting: Setting,
  figure: Figure,
): Promise<Priced | Refused> {
  const { prover, version, curve, arithmetic } = setting;
  const part = Object.entries(PARTS).find(([, one]) => one.figure === figure)?.[0] as
    | Included
    | undefined;
  if (part && prover.includes.includes(part)) return absent("It is part of the proving time.");
  if (!version.recipes[figure]) return NO_RECIPE;

  const isTimed = FIGURES[figure].unit === "time";
  if (isTimed && !arithmetic) {
    if (part)
      return (await scaledTime(evidence, setting, figure)) ?? noArithmetic(evidence, setting);
    return absent(
      `This machine has no measurements of ${libraryLabel(prover.library)}, and only proving is scaled from runs.`,
    );
  }
  // Sizes and gas are counted, so any configuration with the curve will do for them.
  const [on] = arithmetic
    ? [arithmetic]
    : [{ library: prover.library, curve }, { curve }].flatMap((selection) =>
        configurationsOf(evidence.estimator, selection),
      );
  if (!on) return absent(`The dataset has nothing on ${curveLabel(curve)}.`);
  const workers = setting.cores ?? setting.threads ?? setting.machine.hardware.cores;
  const priced = await fromRecipes(
    evidence,
    isTimed ? setting : { version, circuit: setting.circuit, workers },
    [figure],
    on,
  );
  if (isRefused(priced)) return priced;
  const isOfConfiguration = ({ kind }: Note) =>
    kind === "other_library" || kind === "other_version" || kind === "own_data";
  const notes = priced.notes.filter((note) => isTimed || !isOfConfiguration(note));
  return { ...priced, notes: [...notes, ...testedElsewhere(setting, figure)] };
}

export async function figureOf(
  evidence: Evidence,
  setting: OpenSetting,
  figure: Figure,
  wanted?: Included[],
): Promise<Priced | Refused> {
  const { prover, stated, circuit } = setting;
  // Proofs that are written as text are Groth16's, whose size can be counted without the circuit.
  const isOfAny =
    figure === "proof" && !circuit && stated?.proof_bytes && prover.writes_proofs_as_text;
  const known = isOfAny ? { ...setting, circuit: ANY_CIRCUIT } : setting;
  return (
    fromRun(evidence, setting, figure, wanted) ??
    (hasCircuit(known) ? estimatedFigure(evidence, known, figure) : noCircuit(setting))
  );
}
