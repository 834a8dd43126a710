// The committed records reach what docs/harness.md says, and carry a build that has no upstream data.
import { max } from "d3-array";
import { expect, test } from "vitest";

import { readSources } from "../../scripts/ingest/sources.ts";
import { estimatorOf } from "../../test-support/fixtures.ts";
import { findCurve, growthOf, isSized } from "../../web/core/catalog/catalog.ts";
import { cost } from "../../web/core/cost/cost.ts";
import { LIBRARIES, PROTOCOLS, PROVERS } from "./manifests.ts";
import { packageOf } from "./programs.ts";
import { MOST_FFT_POINTS, protocolSizes } from "./sizes.ts";

const MACHINE = "amd_epyc_genoa_2_vcpu";

const { records } = await readSources(undefined);
const sizedIn = (some) =>
  some
    .filter(({ runtime, control }) => runtime.kind === "native" && !control)
    .flatMap(({ series }) => series)
    .filter(({ operation }) => isSized(operation) && !/^msm_Gt|columns/.test(operation));
const sized = sizedIn(records.filter(({ machine }) => machine.id === MACHINE));
const shortOf = (size, list) =>
  list
    .filter(({ curve, operation, points }) => {
      if (operation === "fft_G1") return points.at(-1).size < MOST_FFT_POINTS;
      const limit = growthOf(operation) === "fft" ? 2 ** findCurve(curve).two_adicity : size;
      return points.at(-1).size < Math.min(size, limit);
    })
    .map(({ library, curve, operation, threads }) => `${library} ${curve} ${operation} ${threads}`);

test("every library reaches 2^16", () => {
  expect(new Set(sizedIn(records).map(({ library }) => library))).toEqual(
    new Set(LIBRARIES.map(({ id, library }) => library ?? id)),
  );
  // gnark-crypto panics there, and the record has each size that failed.
  expect(shortOf(2 ** 16, sizedIn(records))).toEqual(["gnark_crypto p256 fixed_msm_G1 2"]);
});

test.each([
  ["gnark_crypto", "bn254"],
  ["gnark_crypto", "bls12_381"],
  ["arkworks", "bn254"],
  ["arkworks", "bls12_381"],
])("%s on %s reaches 2^20, on 1 and 2 threads", (library, curve) => {
  const list = sized.filter((one) => one.library === library && one.curve === curve);
  expect(shortOf(2 ** 20, list)).toEqual([]);
  for (const operation of ["msm_G1", "msm_G2", "fft"])
    expect(
      list
        .filter((one) => one.operation === operation)
        .map(({ threads }) => threads)
        .sort(),
    ).toEqual([1, 2]);
});

test.each(PROVERS.filter(({ needs }) => !needs))(
  "$id has each circuit to its limit",
  ({ id: prover, circuits }) => {
    const runs = records
      .filter(({ runtime, source }) => runtime.kind === "native" && source.kind === "measured")
      .flatMap(({ provers }) => provers)
      .filter((run) => run.prover === prover && !run.failure);
    const limit = prover.startsWith("gnark_") ? 2 ** 18 : 2 ** 16;
    for (const { id, sizes, constraints } of circuits)
      expect(
        max(
          runs.filter(({ circuit }) => circuit === id),
          ({ size }) => size,
        ),
        id,
      ).toBeGreaterThanOrEqual(sizes.findLast((size) => constraints(size) <= limit) ?? sizes[0]);
  },
);

const estimator = estimatorOf(...records);

test.each((await estimator.definitions()).filter(({ file }) => file))(
  "these records price $name",
  async ({ example }) => {
    const answers = await Promise.all(
      estimator.index.configurations.map(({ curve, library, machine }) =>
        estimator.estimate({ formula: example, curve, library, machine }),
      ),
    );
    expect(answers.some(({ amount }) => amount?.value > 0)).toBe(true);
  },
);

test("Plonky3's recipe counts the bits that the library itself gave for each run", async () => {
  const runs = records
    .flatMap(({ provers }) => provers)
    .filter(({ prover }) => prover === "plonky3");
  expect(new Set(runs.map(({ security_bits }) => security_bits)).size).toBeGreaterThan(1);
  for (const { shape, security_bits } of runs) {
    const priced = await cost({ estimator, runs: [] }, { prover: "plonky3", circuit: shape });
    expect(priced.security_bits).toBe(security_bits);
  }
});

test("each operation of sumcheck provers is measured in each field that it is for", () => {
  const lacking = (curves, operations) =>
    curves.flatMap((curve) =>
      operations
        .filter(
          (id) =>
            !estimator.index.configurations.some(
              (one) => one.curve === curve && one.operations.includes(id),
            ),
        )
        .map((id) => `${curve} ${id}`),
    );
  const small = ["babybear", "koalabear", "mersenne31", "goldilocks"];
  expect([
    ...lacking([...small, "bn254"], ["eq_table", "bind", "sumcheck", "lde", "merkle_commit"]),
    ...lacking(small, ["mul_ext"]),
    ...lacking(["bn254"], ["msm_G1_small", "fixed_msm_G1"]),
  ]).toEqual([]);
});

const ORDINARY = [
  ...["add_Gt", "mul_Gt", "msm_Gt", "miller_loop", "final_exp", "sha256_bytes"],
  ...["msm_G1", "msm_G2", "msm_G1_small", "fixed_msm_G1", "add_G1", "fft", "fft_G1"],
  ...["hash_to_G1", "hash_to_G2", "decompress_G1", "decompress_G2"],
];

test.each([
  ["gnark_crypto", "bls12_381", []],
  ["gnark_crypto", "bn254", []],
  ["arkworks", "bls12_381", []],
  ["arkworks", "bn254", ["hash_to_G1", "hash_to_G2"]],
  ["blstrs", "bls12_381", ["fft", "fft_G1"]],
])(
  "%s on %s has the operations of ordinary protocols on one machine, but for %j",
  (library, curve, lacking) => {
    const { operations } = estimator.index.configurations.find(
      (one) =>
        one.library === library && one.curve === curve && one.machine === "amd_epyc_turin_2_vcpu",
    );
    expect(ORDINARY.filter((id) => !operations.includes(id))).toEqual(lacking);
  },
);

test.each(["p256", "bandersnatch"])(
  "a Schnorr signature on %s is priced in full",
  async (curve) => {
    const { amount } = await estimator.estimate({
      formula: "schnorr_verify()",
      curve,
      library: "arkworks",
    });
    expect(amount.value).toBeGreaterThan(0);
    expect(amount.basis).not.toBe("at_least");
  },
);

test.each(PROTOCOLS)("$id has been run at each of its sizes", (protocol) => {
  const own = records
    .flatMap(({ series }) => series)
    .filter(({ origin }) => origin?.startsWith(`${packageOf(protocol.versionOf)} `));
  expect(own.length).toBeGreaterThan(2);
  for (const { operation, points } of own)
    expect(points.map(({ size }) => size)).toEqual(protocolSizes(protocol, operation));
});
