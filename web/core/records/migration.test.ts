import fc from "fast-check";
import { expect, test } from "vitest";
import { released, releasedText } from "../../../test-support/release.ts";
import { findProver } from "../catalog/provers.ts";
import { buildDataset } from "../dataset/dataset.ts";
import { devicesIn } from "../dataset/devices.ts";
import { migrated } from "./migration.ts";
import { unpack } from "./packing.ts";
import { parseRecord, validateDocument } from "./records.ts";
import { acceptSubmission } from "./submission.ts";

const opened = (name) => parseRecord(releasedText(name), name).record;
const runOf = (name, wanted) =>
  opened(name).provers.find((run) =>
    Object.entries(wanted).every(([key, value]) => run[key] === value),
  );

test.each(["harness.json", "browser.json"])(
  "%s opens whole, as a valid record of format 3",
  (name) => {
    const [old, now] = [released(name), opened(name)];
    expect(old.format).toBe(1);
    expect(now).toMatchObject({ ...old, format: 3 });
    expect(validateDocument(JSON.stringify(now))).toEqual({ errors: [], doubts: [] });
    expect(migrated(now)).toBe(now);
    expect([buildDataset([now]), devicesIn([now], "measured")]).toEqual([
      buildDataset([old]),
      devicesIn([old], "measured"),
    ]);
    for (const run of now.provers)
      expect(findProver(run.prover).frameworks.map(({ id }) => id)).toContain(run.framework);
  },
);

test.each([
  [
    "harness.json",
    { circuit: "sha2" },
    { prover: "gnark_groth16", statement: "sha256", includes: ["witness"], zero_knowledge: true },
  ],
  [
    "harness.json",
    { system: "plonk" },
    { prover: "gnark_plonk", shape: { kind: "gates", gates: 5116, public: 1, witness: "dense" } },
  ],
  [
    "harness.json",
    { framework: "snarkjs" },
    { prover: "snarkjs_groth16", includes: ["key"], shape: { constraints: 2046, b_wires: 1023 } },
  ],
  [
    "harness.json",
    { framework: "halo2_axiom" },
    { prover: "halo2_kzg", shape: { kind: "plonkish", k: 11, degree: 4 } },
  ],
  [
    "harness.json",
    { framework: "starky" },
    { zero_knowledge: false, security_bits: 100, parameters: { queries: 84, blowup: 2 } },
  ],
  [
    "browser.json",
    { circuit: "merkle/poseidon2-a7" },
    { statement: "merkle", shape: { k: 10, columns: 9, degree: 8 } },
  ],
  ["browser.json", { circuit: "merkle/snarkjs" }, { includes: ["key", "witness"] }],
  [
    "browser.json",
    { circuit: "mimc/stark" },
    {
      prover: "winterfell",
      statement: "mimc",
      security_bits: 127,
      parameters: {
        queries: 42,
        blowup: 8,
        grinding: 16,
        folding: 8,
        remainder: 31,
        extension: 1,
        hash: "blake3_256",
      },
    },
  ],
])("in %s, the run with %j says what was proved, and how", (name, wanted, expected) => {
  expect(runOf(name, wanted)).toMatchObject(expected);
});

test("what format 1 did not say stays unknown", () => {
  expect(runOf("browser.json", { circuit: "merkle/best" }).shape).toBeUndefined();
  expect(
    opened("browser.json").provers.flatMap(({ phases }) => phases.filter(({ first }) => first)),
  ).toEqual([]);
  const run = {
    framework: "mine",
    system: "nova",
    curve: "pallas",
    circuit: "mimc",
    size: 9,
    size_unit: "steps",
    constraints: 0.5,
    phases: [{ name: "prove", time: 1e6 }],
  };
  const theirs = {
    ...released("harness.json"),
    source: { kind: "imported", title: "mine" },
    provers: [run],
  };
  expect(parseRecord(JSON.stringify(theirs), "").record.provers).toEqual([
    { ...run, prover: "mine_nova", statement: "mimc" },
  ]);
});

test("whatever was valid in format 1 is valid once it is migrated", () => {
  const samples = ["harness.json", "browser.json"].map(released);
  const amount = fc.oneof(fc.integer({ min: 1, max: 9999 }), fc.constantFrom(0.5, 2 ** 39, 1e30));
  const change = fc.record(
    {
      size: amount,
      constraints: amount,
      public_inputs: fc.oneof(amount, fc.constant(-1)),
      circuit: fc.constantFrom("mimc", "/", "constructor", "merkle/tuned", "exponentiate"),
      note: fc.constantFrom(
        "Parameters: queries many, hasher 3.",
        "Security: 0 bits conjectured, 99999999999 proven.",
      ),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(fc.constantFrom(...samples), fc.nat(5), change, (old, i, more) => {
      const text = JSON.stringify({
        ...old,
        series: [],
        provers: [{ ...old.provers[i], ...more }],
      });
      expect(validateDocument(JSON.stringify(parseRecord(text, "").record)).errors).toEqual([]);
    }),
  );
});

test("a shared link of format 1 opens whole", async () => {
  const text = await unpack(releasedText("link.txt"));
  const old = JSON.parse(text);
  const machine = { ...old.machine, id: expect.stringMatching(/^released_phone_/) };
  expect(acceptSubmission(text)).toMatchObject({ ...old, machine, format: 3 });
});

test("a later format is refused as that, whatever else it holds", () => {
  const later = { format: 4, runs: [] };
  for (const open of [
    () => parseRecord(JSON.stringify(later), "it"),
    () => acceptSubmission(JSON.stringify(later)),
    () => migrated(later),
  ])
    expect(open).toThrow(
      expect.objectContaining({
        refusal: expect.objectContaining({ kind: "later_format" }),
        message: expect.stringMatching(/format 4, from a later zkgauge/),
      }),
    );
});
