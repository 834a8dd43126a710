// The bits of security of a prover, as it is configured.
import { securityOfCurve } from "../catalog/security.ts";
import { isRefused } from "../formula/estimator.ts";
import { fromRecipes } from "./recipe.ts";
import { configurationsOf, type Evidence, type OpenSetting } from "./setting.ts";

/** By the prover's recipe where they depend on the circuit, else as it claims, else by its curve. */
export async function securityBits(
  evidence: Evidence,
  { prover, version, curve, circuit, stated }: OpenSetting,
): Promise<number | undefined> {
  if (!prover.security_recipe) return prover.security_bits ?? securityOfCurve(curve)?.bits;
  if (!circuit) return stated?.security_bits;
  const [on] = configurationsOf(evidence.estimator, { curve });
  const asRecipe = { ...version, recipes: { proof: prover.security_recipe } };
  const counted =
    on && (await fromRecipes(evidence, { version: asRecipe, circuit }, ["proof"], on));
  return counted && !isRefused(counted) ? counted.amount.value : undefined;
}
