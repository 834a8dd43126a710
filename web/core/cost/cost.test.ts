import { describe, expect, test } from "vitest";
import { KNOWN_CIRCUITS } from "#generated/catalog.ts";
import { readSources } from "../../../scripts/ingest/sources.ts";
import { evidenceOf, record, toySeries } from "../../../test-support/fixtures.ts";
import { HAS_SHARED, needsShared, SHARED } from "../../../test-support/shared.ts";
import { PROVERS } from "../catalog/provers.ts";
import { isSameCircuit } from "../circuits/shape.ts";
import { cost, costs } from "./cost.ts";
import { ALL_FIGURES, FIGURES } from "./figures.ts";
import { questionOf } from "./prediction.ts";

const R1CS = { kind: "r1cs", constraints: 2 ** 16, public: 2, witness: "dense" };
const GENOA = "amd_epyc_genoa_2_vcpu";

const gnark = (library_version) => toySeries({ library: "gnark_crypto", library_version });
const run = (circuit, constraints, time, more = {}) => ({
  prover: "gnark_groth16",
  framework: "gnark",
  framework_version: "0.16.3",
  system: "groth16",
  curve: "bn254",
  statement: circuit,
  circuit,
  size: constraints,
  size_unit: "steps",
  shape: { ...R1CS, constraints },
  includes: ["witness"],
  threads: 1,
  phases: [{ name: "prove", time }],
  ...more,
});
const withRuns = (id, series, ...provers) => record(id, series, { format: 2, provers });
const ask = (evidence, more = {}) =>
  cost(evidence, { prover: "gnark_groth16", circuit: R1CS, machine: "box", ...more });
const kindsOf = ({ notes }, figure) =>
  notes.filter((note) => note.figure === figure).map(({ kind }) => kind);

describe("the evidence", async () => {
  const box = record("box", gnark("0.22.0"));
  const recipe = async (constraints) =>
    (await ask(evidenceOf(box), { circuit: { ...R1CS, constraints } })).prove;
  const [alone, smaller] = [await recipe(2 ** 16), await recipe(2 ** 14)];

  test("is the recipe on the machine's arithmetic, which is never called a measurement", async () => {
    const formula = "gnark16_groth16_prove(2^16, 2)";
    const { amount } = await evidenceOf(box).estimator.estimate({ formula });
    expect(alone).toEqual({ ...amount, basis: "interpolated" });
  });

  test("is a run of the same circuit, where there is one", async () => {
    const evidence = evidenceOf(
      withRuns("box", gnark("0.22.0"), run("a", 2 ** 16, 5e9, { key_bytes: 7 })),
    );
    expect(await ask(evidence)).toMatchObject({
      prove: { value: 5e9, basis: "measured" },
      key: { value: 7, basis: "measured" },
      proof: { value: 164, basis: "interpolated" },
    });
    expect((await ask(evidence, { circuit: { ...R1CS, witness: "bits" } })).prove.basis).toBe(
      "interpolated",
    );
    expect((await ask(evidence, { version: "0.9" })).prove.basis).toBe("interpolated");
  });

  test("is corrected towards runs of other circuits, and its formula says by how much", async () => {
    const evidence = evidenceOf(
      withRuns("box", gnark("0.22.0"), run("a", 2 ** 14, 2 * smaller.value)),
    );
    const { prove, formula, configuration, ...rest } = await ask(evidence);
    expect(prove.value / alone.value).toBeGreaterThan(1.1);
    expect(prove.value / alone.value).toBeLessThan(2);
    expect(kindsOf(rest, "prove")).toContain("runs");
    expect((await evidence.estimator.estimate({ formula, ...configuration })).ns).toBeCloseTo(
      prove.value,
      3,
    );
  });

  test("is a run of other cores only through an estimate", async () => {
    const evidence = evidenceOf(withRuns("box", gnark("0.22.0"), run("a", 2 ** 16, 5e9)));
    const { prove, cores, ...rest } = await ask(evidence, { cores: 8 });
    expect([prove.basis, cores, prove.value < 5e9]).toEqual(["extrapolated", 8, true]);
    expect(kindsOf(rest, "prove")).toContain("cores");
  });

  describe("on a machine that has runs alone", () => {
    const evidence = evidenceOf(box, withRuns("laptop", [], run("a", 2 ** 14, 3 * smaller.value)));
    const scaled = (more) => ask(evidence, { machine: "laptop", ...more });

    test("is scaled to them, more widely the further they are", async () => {
      const { prove, verify, formula, runs } = await scaled();
      expect([prove.basis, verify, formula]).toEqual(["scaled", undefined, undefined]);
      expect(prove.value / alone.value).toBeCloseTo(3, 6);
      expect(runs).toMatchObject([
        { machine: "laptop", constraints: 2 ** 14, ns: 3 * smaller.value },
      ]);
      const far = (await scaled({ circuit: { ...R1CS, constraints: 2 ** 19 } })).prove;
      expect(far.high / far.value).toBeGreaterThan(prove.high / prove.value);
    });

    test("is borrowed by a prover that never ran there, with a wider interval", async () => {
      const [{ prove: own }, { prove, notes }] = [
        await scaled(),
        await scaled({ prover: "gnark_plonk", version: "0.16" }),
      ];
      expect(prove.basis).toBe("scaled");
      expect(prove.high / prove.value).toBeGreaterThan(own.high / own.value);
      expect(notes.map(({ message }) => message).join()).toContain(
        "borrowed from 1 run of gnark Groth16",
      );
    });
  });

  test.each([
    ["failed", { failure: "out of memory" }],
    ["does not say what it timed", { includes: undefined }],
    ["is of another prover", { prover: "gnark_plonk" }],
    ["does not say what its wires hold", { shape: { kind: "r1cs", constraints: 2 ** 14 } }],
  ])("is not a run that %s", async (_, more) => {
    const evidence = evidenceOf(
      withRuns("box", gnark("0.22.0"), run("a", 2 ** 14, 9 * smaller.value, more)),
    );
    expect((await ask(evidence)).prove).toEqual(alone);
  });

  test("is a lower bound where more is asked than it includes", async () => {
    const cold = await ask(evidenceOf(box), { includes: ["start", "witness"], usd_per_hour: 1 });
    expect([cold.prove.basis, cold.money.basis, cold.prove.value]).toEqual([
      "at_least",
      "at_least",
      alone.value,
    ]);
    expect(kindsOf(await ask(evidenceOf(box), { includes: ["witness"] }), "prove")).not.toContain(
      "includes",
    );
  });
});

test("the version goes with the machine's library, and one without a recipe takes the nearest", async () => {
  const evidence = evidenceOf(record("box", gnark("0.11.1")), record("new", gnark("0.21.0")));
  const version = async (more) => {
    const { version, machine, notes } = await ask(evidence, more);
    return [
      version,
      machine,
      notes.some(({ kind, figure }) => kind === "other_version" && !figure),
    ];
  };
  expect(await version({})).toEqual(["0.8 to 0.9", "box", false]);
  expect(await version({ machine: "new" })).toEqual(["0.16", "new", false]);
  expect(await version({ version: "v0.16.3", machine: undefined })).toEqual(["0.16", "new", false]);
  expect(await version({ version: "0.10.0" })).toEqual(["0.8 to 0.9", "box", true]);
  expect(await version({ version: "0.14" })).toEqual(["0.16", "box", true]);
});

const { records } = await readSources(undefined);
const own = evidenceOf(...records);

describe("on our own records", () => {
  test.each([
    ["a machine without a price", {}, ["money"]],
    [
      "a machine without data",
      { machine: "m6i.8xlarge" },
      ["prove", "key_loading", "setup", "verify", "money"],
    ],
    [
      "a circuit beyond the field",
      { circuit: { ...R1CS, constraints: 2 ** 29 } },
      ["prove", "money"],
    ],
  ])("%s costs only its own figures", async (_, more, missing) => {
    const priced = await ask(own, { machine: GENOA, ...more });
    const absent = ALL_FIGURES.filter((figure) => !priced[figure]);
    expect(absent).toEqual(
      ["start", "witness", ...missing].toSorted(
        (a, b) => ALL_FIGURES.indexOf(a) - ALL_FIGURES.indexOf(b),
      ),
    );
    for (const figure of absent) expect(kindsOf(priced, figure), figure).toHaveLength(1);
  });

  test("gas is a whole transaction on BN254, and a lower bound where no contract was measured", async () => {
    const on = (curve) => ask(own, { machine: GENOA, curve });
    expect(await on("bn254")).toMatchObject({ gas: { basis: "interpolated" }, security_bits: 100 });
    expect(await on("bls12_381")).toMatchObject({ gas: { basis: "at_least" }, security_bits: 126 });
  });

  test("a STARK's bits are by its own recipe, or as it claims them", async () => {
    const circuit = { kind: "air", rows: 2 ** 16, columns: 2, queries: 20 };
    const bitsOf = async (prover) =>
      (await ask(own, { prover, circuit, machine: GENOA })).security_bits;
    expect([await bitsOf("winterfell"), await bitsOf("starky")]).toEqual([59, 100]);
  });

  test("snarkjs' memory grows with its workers", async () => {
    const on = async (cores) =>
      (await ask(own, { prover: "snarkjs_groth16", machine: GENOA, cores })).memory.value;
    expect((await on(32)) / (await on(undefined))).toBeGreaterThan(2);
  });

  test("a formula's fitted size is no measurement", async () => {
    const { amount } = await own.estimator.estimate({ formula: "gnark16_groth16_memory(2^16)" });
    expect(amount.basis).toBe("interpolated");
  });

  test("start-up, key loading and the witness are figures apart, which a time includes when asked", async () => {
    const question = { prover: "rapidsnark_groth16", machine: "apple_m2_max" };
    const { prove, start, key_loading, witness } = await ask(own, question);
    const cold = await ask(own, { ...question, includes: ["start", "key", "witness"] });
    expect([start, key_loading, witness].map(({ basis }) => basis)).toEqual([
      "scaled",
      "scaled",
      "scaled",
    ]);
    expect([cold.prove.basis, cold.prove.value > prove.value + witness.value / 2]).toEqual([
      "scaled",
      true,
    ]);
  });

  test("each prover is listed once, and keeps its library and curve at every size", async () => {
    const native = PROVERS.filter(({ runtimes }) => runtimes.join() !== "browser").map(
      ({ id }) => id,
    );
    const settings = [];
    for (let k = 10; k <= 22; k++) {
      const rows = await costs(own, {
        circuit: { kind: "r1cs", constraints: 2 ** k - 6 },
        machine: GENOA,
      });
      expect(rows.map(({ prover }) => prover)).toEqual(native);
      settings.push(rows.map(({ configuration }) => configuration));
    }
    expect(new Set(settings.map((one) => JSON.stringify(one))).size).toBe(1);
    expect(settings[0][native.indexOf("halo2_kzg")].library).toBe("halo2_curves");
  });

  test.each(
    PROVERS.flatMap((prover) =>
      prover.versions.map((version) => [prover.id, version.from, prover, version]),
    ),
  )("%s %s can call each of its recipes", async (id, from, prover, { recipes }) => {
    const library = prover.stand_in ?? prover.library;
    const evidence = evidenceOf(
      record("box", toySeries({ library, curve: prover.curves[0] }), {
        runtime: { kind: prover.runtimes.includes("browser") ? "browser" : "native" },
      }),
    );
    const priced = await ask(evidence, { prover: id, version: from });
    // A stand-in gives no time.
    const isDue = (figure) => FIGURES[figure].unit !== "time" || !prover.stand_in;
    expect(Object.keys(recipes).filter((figure) => isDue(figure) && !priced[figure])).toEqual([]);
  });

  test("recipes give the sizes that the harness measured", async () => {
    const runs = own.runs.filter(
      (one) =>
        one.machine.runtime.kind === "native" &&
        one.constraints > 4000 &&
        ["mimc", "exponentiate_random"].includes(one.circuit),
    );
    const asText = (
      await own.estimator.estimate({ formula: "snarkjs_proof_bytes()", curve: "bn254" })
    ).amount.value;
    let compared = 0;
    for (const one of runs.filter(({ system }) => system !== "stark")) {
      const { key, proof } = await cost({ ...own, runs: [] }, questionOf(one), ["key", "proof"]);
      const label = `${one.prover} ${one.circuit} ${one.size} ${one.curve}`;
      // Our Bulletproof comes with two commitments.
      // Spartan2's bytes for a round are fitted, so its size is an estimate.
      const slack = { bulletproofs: 64, spartan2: 0.02 * one.proof_bytes }[one.prover] ?? 0;
      // The harness has the size of snarkjs' JSON, whose decimal digits vary in number.
      if (one.prover === "snarkjs_groth16")
        expect(Math.abs(asText - one.proof_bytes)).toBeLessThanOrEqual(20);
      else expect(Math.abs(proof.value - one.proof_bytes), label).toBeLessThanOrEqual(slack);
      if (key?.basis === "at_least") expect(key.value, label).toBeLessThanOrEqual(one.key_bytes);
      // Without the count of its coefficients, a .zkey is an estimate.
      else if (key && key.low < key.high)
        expect(Math.abs(Math.log(key.value / one.key_bytes)), label).toBeLessThan(0.2);
      else if (key) expect(key.value / one.key_bytes, label).toBeCloseTo(1, 2);
      compared += Number(key !== undefined);
    }
    expect(compared).toBeGreaterThan(40);
  });

  test("each Merkle circuit's shape gives its proof's size", async () => {
    const runs = own.runs.filter(
      ({ statement, shape }) => statement === "merkle" && shape?.kind === "plonkish",
    );
    expect(runs.length).toBeGreaterThan(10);
    for (const one of runs)
      expect(
        (await cost({ ...own, runs: [] }, questionOf(one), ["proof"])).proof.value,
        one.circuit,
      ).toBe(one.proof_bytes);
  });

  // harness/circuits holds the others to their compiler.
  test.each(KNOWN_CIRCUITS.filter(({ source }) => !source.includes("data:circuits")))(
    "$id is the circuit of a committed run",
    ({ shape, statement, size, url }) => {
      const runs = own.runs.filter(
        (run) => run.statement === statement && run.size === size && run.shape,
      );
      expect(
        runs.some((run) => isSameCircuit(run.shape, shape) && (url ?? run.url) === run.url),
      ).toBe(true);
    },
  );

  test("a browser is a runtime of its machine", async () => {
    const rows = await costs(own, { circuit: R1CS, machine: GENOA, runtime: "browser" });
    expect(new Set(rows.map(({ machine, runtime }) => `${machine} ${runtime}`))).toEqual(
      new Set([`${GENOA}@chromium browser`]),
    );
    expect(rows.map(({ prover }) => prover)).not.toContain("gnark_groth16");
    expect((await ask(own, { prover: "snarkjs_groth16", machine: GENOA })).runtime).toBe("node");
  });

  test.each([
    [{ prover: "gnark" }, "unknown_name"],
    [{ machine: "cray" }, "unknown_configuration"],
    [{ curve: "pallas" }, "unsupported"],
    [{ runtime: "browser" }, "unsupported"],
    [{ circuit: { kind: "air", rows: 8, columns: 1 } }, "unsupported"],
    [{ circuit: { ...R1CS, curve: "bn128" }, curve: "bls12_381" }, "arguments"],
  ])("%j is refused as %s", async (more, kind) => {
    await expect(ask(own, { machine: GENOA, ...more })).rejects.toMatchObject({
      refusal: { kind },
    });
  });
});

test.skipIf(!HAS_SHARED)(
  needsShared("gnark's PLONK counts its public inputs in every figure"),
  async () => {
    const evidence = evidenceOf(...(await readSources(`${SHARED}/upstream`)).records);
    const circuit = { kind: "gates", gates: 65000, public: 1000 };
    const { setup, key, memory } = await cost(evidence, { prover: "gnark_plonk", circuit });
    expect([setup, key, memory].map(({ value }) => Number((value / 1e6).toPrecision(3)))).toEqual([
      440, 40.9, 612,
    ]);
  },
);
