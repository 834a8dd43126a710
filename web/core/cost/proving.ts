// A proving time without a run of the very circuit: the recipe, and what other runs say of its level.
import { formatCount, plural } from "../base/format.ts";
import type { Note } from "../base/types.ts";
import { curveLabel, libraryLabel } from "../catalog/catalog.ts";
import { intervalWidth } from "../catalog/intervals.ts";
import { sizeOf } from "../circuits/shape.ts";
import { isRefused, type Refused } from "../formula/estimator.ts";
import { loadRecipes } from "../formula/recipes.ts";
import { levelled, levelOf, testedFrom } from "./level.ts";
import type { ProvingTime } from "./parts.ts";
import { fromRecipes, type Priced } from "./recipe.ts";
import { scaledTime } from "./scaled.ts";
import type { Evidence, Setting } from "./setting.ts";

export function noArithmetic(
  { estimator }: Evidence,
  { prover, curve, machine }: Setting,
): Refused {
  const how = machine.runtime.kind === "browser" ? "the Run page" : "`npm run measure`";
  const upstream = estimator.index.upstream
    ? ""
    : " `npm run data:fetch` adds the upstream machines'.";
  const message = `This machine has no measurements of ${libraryLabel(prover.library)} on ${curveLabel(curve)}, nor runs to go by. Make some on it with ${how}.${upstream}`;
  return { error: { kind: "unknown_configuration", message } };
}

/** The id of the interval for a recipe that no run on its own arithmetic has tested. */
export const UNTESTED = "untested_recipe";

/** The operations' interval alone would claim more than is known. */
function widened({ amount, notes, call }: Priced): Priced {
  if (!notes.some(({ kind }) => kind === "no_backtest")) return { amount, notes, call };
  const reach = Math.exp(Math.hypot(Math.log(amount.high / amount.value), intervalWidth(UNTESTED)));
  const message =
    "No back-test covers this recipe on a machine's own arithmetic, so its interval is as wide as a borrowed one.";
  return {
    amount: { ...amount, low: amount.value / reach, high: amount.value * reach },
    notes: [
      { kind: "no_backtest", message },
      ...notes.filter(({ kind }) => kind !== "no_backtest"),
    ],
    call,
  };
}

function withSizeNote(priced: Priced, { version, circuit }: Setting): Priced {
  const message = `This recipe is tested from ${formatCount(testedFrom(version))} constraints up.`;
  if (sizeOf(circuit) >= testedFrom(version)) return priced;
  const others = priced.notes.filter((note) => note.message !== message);
  return { ...priced, notes: [{ kind: "untested", message }, ...others] };
}

/** A warm proof, with only those parts that its prover or its runs do not time apart. */
export async function estimatedTime(
  evidence: Evidence,
  setting: Setting,
): Promise<ProvingTime | Refused> {
  const { prover, version, arithmetic } = setting;
  const found: Priced | ProvingTime | Refused = arithmetic
    ? await fromRecipes(evidence, setting, ["prove"], arithmetic)
    : ((await scaledTime(evidence, setting, "prove")) ?? noArithmetic(evidence, setting));
  if (isRefused(found)) return found;
  const { includes } = { includes: prover.includes, ...found };
  const priced = { ...withSizeNote(widened(found), setting), includes };
  const level = arithmetic && (await levelOf(evidence, setting, arithmetic));
  if (!level) return priced;

  const tested = (await loadRecipes()).book.intervals.find(
    ({ id }) => id === version.recipes.prove,
  );
  const { amount, factor } = levelled(priced.amount, level, tested?.base);
  if (factor === 1) return { ...priced, amount };
  const note: Note = {
    kind: "runs",
    message: `The recipe is multiplied by ${factor}, from ${plural(level.runs, "run")} of other circuits on this machine.`,
  };
  return { amount, notes: [note, ...priced.notes], call: `${factor} * ${priced.call}`, includes };
}
