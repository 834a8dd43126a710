// Back-tests of the protocols' recipes: on real implementations, and on what two publications report.
import { group, mean } from "d3-array";
import { formatCall, plural } from "../../../web/core/base/format.ts";
import type { Amount, BenchRecord, Paper, Query } from "../../../web/core/base/types.ts";
import { growthOf, operationIn } from "../../../web/core/catalog/catalog.ts";
import { paperRows } from "../../../web/core/catalog/papers.ts";
import { machineOf } from "../../../web/core/dataset/dataset.ts";
import { type Estimator, isRefused } from "../../../web/core/formula/estimator.ts";
import type { AccuracyRow } from "../../../web/core/views/method.ts";
import { type Constants, named } from "./fit.ts";
import type { Trial } from "./trial.ts";

export interface ProtocolTest {
  test: string;
  trials: Trial[];
  /** The recipe whose interval it sets. A size that is counted exactly has none. */
  recipe?: string;
  /** Fitted on all the trials' figures. Each trial has it from the others. */
  constants?: Constants;
  target?: AccuracyRow["target"];
}

/** The machines whose arithmetic has matrices and their hashes. */
const WITH_CURVES = "intel_xeon_family_6_model_167_2_vcpu";
const WITH_SMALL_FIELDS = "intel_xeon_2_00ghz_skylake_2_vcpu";
const AIMED_AT = [
  "spartan_prove",
  "nova_step",
  "hyperkzg_commit",
  "hyperkzg_open",
  "ligero_commit",
];
/** The signatures and the blobs, whose every step is counted. */
const isOrdinary = (recipe: string) => /^(?:bbs|blob|bls|schnorr|threshold_bls)_/.test(recipe);
const MAKES_PROOF = /^(\w+)_(open|prove|step)$/;
/** KZG's prover is one MSM, so its test shows the machine's drift. It sets no interval. */
const isKzg = (recipe: string) => recipe.startsWith("kzg_");

/** A series' name has its recipe's named arguments. A recipe without a size is measured at size 1. */
function callOf(series: string, size: number): string {
  if (size > 1 && series !== "kzg_verify") return formatCall(series, size);
  const [recipe, ...others] = series.split("/");
  return `${recipe}(${others.join(", ")})`;
}

function targetOf(recipe: string): AccuracyRow["target"] {
  if (isOrdinary(recipe)) return { median: 10 };
  return AIMED_AT.includes(recipe) ? { median: 20 } : undefined;
}

async function priced(estimator: Estimator, query: Query): Promise<Amount> {
  const answer = await estimator.estimate(query);
  if (isRefused(answer)) throw new Error(`${query.formula}: ${answer.error.message}`);
  return answer.amount;
}

/** The harness's control series that are named by a recipe. No recipe of these has a fitted constant. */
async function implementationTests(
  estimator: Estimator,
  records: BenchRecord[],
): Promise<ProtocolTest[]> {
  const found: (Omit<ProtocolTest, "trials"> & { trial: Trial })[] = [];
  for (const record of records.filter(({ control }) => control)) {
    for (const { operation, curve, library, threads, origin, points } of record.series) {
      if (growthOf(operation)) continue;
      const on = { curve, library, threads, machine: machineOf(record).id };
      const trialOf = async (name: string, size: number, actual: number) => {
        const formula = callOf(name, size);
        const label = `${size > 1 ? formatCall(name, size) : formula} ${on.machine}, ${plural(threads ?? 1, "thread")}`;
        return {
          test: `${operationIn(name)} against ${origin}`,
          trial: { label, actual, amount: await priced(estimator, { formula, ...on }) },
        };
      };
      const recipe = operationIn(operation);
      const scheme = isKzg(operation) ? undefined : MAKES_PROOF.exec(operation)?.[1];
      for (const { size, time, proof_bytes } of points) {
        found.push({
          ...(await trialOf(operation, size, time)),
          recipe: isKzg(operation) ? undefined : recipe,
          target: targetOf(recipe),
        });
        if (scheme && proof_bytes)
          found.push(await trialOf(`${scheme}_proof_bytes`, size, proof_bytes));
      }
    }
  }
  return [...group(found, ({ test }) => test)].map(([test, all]) => ({
    test,
    recipe: all[0]?.recipe,
    target: all[0]?.target,
    trials: all.map(({ trial }) => trial),
  }));
}

/** Its laptop has no arithmetic here, so a time is tested as a ratio to Groth16's on the same circuit. */
async function isekaiTests(estimator: Estimator, papers: Paper[]): Promise<ProtocolTest[]> {
  const rows = (table: string) => paperRows(papers, "isekai-2019", table);
  const on = { curve: "bn254", library: "arkworks", machine: WITH_CURVES };
  const tests: ProtocolTest[] = [];
  for (const [system, prefix] of Object.entries({
    bctv14a: "bctv14a",
    ligero: "ligero_r1cs",
    aurora: "aurora",
  })) {
    const [times, sizes]: [Trial[], Trial[]] = [[], []];
    const isFixed = system === "bctv14a";
    for (const [i, { test, constraints, witnesses }] of rows("circuits").entries()) {
      const [time, size] = [rows("prove")[i], rows("proof_size")[i]?.[system]];
      if (typeof time?.[system] !== "number") continue;
      const [label, shape] = [String(test), `(constraints = ${constraints}, wires = ${witnesses})`];
      const ratio = `${prefix}_prove${shape} / groth16_prove${shape}`;
      times.push({
        label,
        actual: time[system] / Number(time.groth16),
        amount: await priced(estimator, { formula: ratio, ...on }),
      });
      const formula = `${prefix}_proof_bytes${isFixed ? "" : shape}`;
      sizes.push({
        label,
        actual: Number(size),
        amount: await priced(estimator, { formula, ...on }),
      });
    }
    tests.push(
      {
        test: `${prefix}_prove over groth16_prove, against isekai's ratios`,
        recipe: `${prefix}_prove`,
        trials: times,
      },
      {
        test: `${prefix}_proof_bytes against isekai's files`,
        recipe: isFixed ? undefined : `${prefix}_proof_bytes`,
        trials: sizes,
      },
    );
  }
  return tests;
}

/** The report counts no precompile calls, so its three programs that make some are priced without them. */
async function sp1Tests(estimator: Estimator, papers: Paper[]): Promise<ProtocolTest[]> {
  const rows = paperRows(papers, "sp1-bn254-2025", "configurations");
  const on = { curve: "babybear", library: "plonky3", machine: WITH_SMALL_FIELDS, cores: 16 };
  const tests: ProtocolTest[] = [];
  for (const [figure, constant] of Object.entries({
    prove: "zkvm_work",
    verify: "zkvm_verifying",
  })) {
    const recipe = `zkvm_${figure}`;
    const trialsAt = (valueFor: (row: number) => number) =>
      Promise.all(
        rows.map(async (row, i) => ({
          label: String(row.configuration),
          actual: Number(row[figure]) * 1e9,
          amount: await priced(estimator, {
            formula: `${recipe}(${row.cycles})`,
            set: { [constant]: String(valueFor(i)) },
            ...on,
          }),
        })),
      );
    const logs = (await trialsAt(() => 1)).map(({ actual, amount }) =>
      Math.log(actual / amount.value),
    );
    const without = (row?: number) => Math.exp(mean(logs.filter((_, i) => i !== row)) as number);
    tests.push({
      test: `${recipe} on each program of the SP1 report, fitted on the others`,
      recipe,
      constants: named([constant], [without()]),
      trials: await trialsAt(without),
    });
  }
  return tests;
}

export async function protocolTests(
  estimator: Estimator,
  records: BenchRecord[],
  papers: Paper[],
): Promise<ProtocolTest[]> {
  return [
    ...(await implementationTests(estimator, records)),
    ...(await isekaiTests(estimator, papers)),
    ...(await sp1Tests(estimator, papers)),
  ];
}
