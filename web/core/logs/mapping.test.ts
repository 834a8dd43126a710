import { describe, expect, test } from "vitest";
import { fileOf } from "../../../test-support/fixtures.ts";
import { WRITERS } from "../../../test-support/logs.ts";
import { meaningText } from "./describe.ts";
import { mapEntries } from "./mapping.ts";
import { LOGGED_OPERATIONS } from "./names/operations.ts";
import { readLog } from "./read.ts";
import { toRecord } from "./record.ts";
import { parseRule, parseRules } from "./rules.ts";

const meanings = (names, rules = [], more = {}) =>
  mapEntries(
    names.map((name) => ({ name, ns: 1, ...more })),
    rules.map(parseRule),
  ).map(meaningText);

describe("known names", () => {
  test.each([
    ["bn256/msm_G1/4096", "msm_G1(2^12) on bn254"],
    ["BLS12-381/G2/MSM/65536", "msm_G2(2^16) on bls12_381"],
    ["bench_ntt_1024", "fft(2^10)"],
    ["BM_FFT/log_n=12", "fft(2^12)"],
    ["suite/multi_pairing/4", "msm_Gt(4)"],
    ["pairing/bls12_377", "pairing on bls12_377"],
    ["Arithmetic for Pallas::G/Scalar Multiplication", "mul_G1 on pallas"],
    ["Arithmetic for BN254::Fr/Inverse", "invert on bn254"],
    ["Arithmetic for BN254::Fq/Multiplication", "mul_fq on bn254"],
    ["BenchmarkFFT/fft_2**10bits_(coset)", "coset_fft(2^10)"],
    ["BenchmarkMSMBls12_381/1024", "msm_G1(2^10) on bls12_381"],
    ["BabyJubJub/scalar_mul", "mul_G1 on ed_on_bn254"],
    ["secp256r1/scalar_mul", "mul_G1 on p256"],
    ["Arithmetic for Foo::G1Projective/Double", "double_G1 on foo"],
    ["MSM/MSM-random for Bls12_381::G2", "msm_G2(2^20) on bls12_381"],
    ["BenchmarkG1AffineBatchScalarMultiplication/64_points", "fixed_msm_G1(64)"],
    ["BenchmarkHashToG2", "hash_to_G2"],
    ["bls12_381::ec::g2::bench_g2_multi_exp", "msm_G2(2^8) on bls12_381"],
    ["bls12_381::fp::bench_fp_mul_assign", "mul_fq on bls12_381"],
    ["bls12_381::scalar::bench_scalar_inverse", "invert on bls12_381"],
    ["bls12_381::bench_pairing_final_exponentiation", "final_exp on bls12_381"],
    ["fft/k/12", "fft(2^12)"],
    ["msm/singlecore/256b_10", "msm_G1(2^10), 1 thread"],
    ["BN256 arithmetic/BN256 mixed addition", "mixed_add_G1 on bn254"],
    ["Fq arithmetic/Fq_invert", "invert_fq"],
    ["msm/4096/threads=4", "msm_G1(2^12), 4 threads"],
    ["BM_FFT/4096/min_time:2.000/repeats:3/process_time/real_time", "fft(2^12)"],
  ])("%s is %s", (name, meaning) => expect(meanings([name])).toEqual([meaning]));

  test.each([
    "Arithmetic for BN254::Fq12/Inverse",
    "Fq2/inverse",
    "inverse/fft/1024",
    "mul",
    "fft",
    "mul_ff/1000",
    "toString",
    "G1/fft/1024",
    "msm/multicore/64b_10",
    "msm/4096/t=4",
    "msm/threads:4",
    "bls12_381::ec::g1::bench_g1_multi_exp_naive",
    "bls12_381::fp2::bench_fp2_mul_assign",
    "BenchmarkElementMul",
  ])("%s is left out", (name) => expect(meanings([name])[0]).toMatch(/^left out/));

  test("every operation and alias is known", () => {
    for (const { id, aliases, growth } of LOGGED_OPERATIONS) {
      const names = [id, ...aliases].map((name) => (growth === "plain" ? name : `${name}/64`));
      expect(
        mapEntries(names.map((name) => ({ name, ns: 1 }))).map(({ operation }) => operation),
      ).toEqual(names.map(() => id));
    }
  });

  test("gnark's package says which field, and which curve", () => {
    const inPackage = (field) =>
      meanings(["BenchmarkElementMul-8"], [], {
        threads: 8,
        scope: `gnark-crypto/ecc/bls12-381/${field}`,
      });
    expect([...inPackage("fr"), ...inPackage("fp")]).toEqual([
      "mul_ff on bls12_381",
      "mul_fq on bls12_381",
    ]);
  });

  test("a name that stands where others have their curve is not filed under the given one", () =>
    expect(meanings(["bn254/pairing", "foo/pairing"])[1]).toMatch(/^left out: foo stands/));

  test("a heading gives a log its curve and its group", () =>
    expect(meanings(["msm/1024", "pairing"], [], { headings: ["BLS12-381", "G2"] })).toEqual([
      "msm_G2(2^10) on bls12_381",
      "pairing on bls12_381",
    ]));

  test("a number that may be a logarithm is not guessed", () => {
    expect(meanings(["fft/12", "fft/16"])).toEqual([
      expect.stringContaining("logarithm"),
      expect.stringContaining("logarithm"),
    ]);
    expect(meanings(["fft/16", "fft/1024"])).toEqual(["fft(16)", "fft(2^10)"]);
  });
});

describe("rules", () => {
  test("sizes, wildcards, skipping, and names with = in them", () => {
    const rules = [
      "commit/{n}/*=msm_G1(2^n)",
      "n=8, open=fft(256)",
      "eval*=fft",
      "bn254/pairing=skip",
    ];
    expect(meanings(["commit/10/fast", "n=8, open", "eval/12", "bn254/pairing"], rules)).toEqual([
      "msm_G1(2^10)",
      "fft(2^8)",
      "fft(12)",
      "left out: skipped by the mapping",
    ]);
  });

  test("a setting is no size, and a batch divides the time", () => {
    expect(meanings(["commit/4096/window=8/t=4"], ["commit/*=msm_G1"])).toEqual(["msm_G1(2^12)"]);
    expect(meanings(["a/1000", "b", "c"], ["a/*=mul_ff/n", "b=fft(64)/2^2", "c=invert/n"])).toEqual(
      [
        "mul_ff, 1.00 ps for each of 1,000",
        "fft(64), 250 ps for each of 4",
        expect.stringContaining("no number above 0"),
      ],
    );
  });

  test("a file has lines, or JSON", () => {
    const rules = [{ pattern: "a/*", target: "fft" }];
    expect([parseRules("# ours\r\na/* = fft\r\n"), parseRules('{"a/*": "fft"}')]).toEqual([
      rules,
      rules,
    ]);
  });

  test("an unknown target is refused", () =>
    expect(() => meanings(["a"], ["a=fftt"])).toThrow(/"fftt" is not an operation/));
});

describe("records", () => {
  const details = { machine: "box", library: "Arkworks", curve: "bn128" };
  const recordOf = async (text, more = {}) => {
    const log = await readLog([fileOf(text, "/home/someone/log.txt")]);
    return toRecord(log, mapEntries(log.entries), { ...details, ...more });
  };
  const criterion = (...pairs) => WRITERS.criterion(pairs.map(([name, ns]) => ({ name, ns })));

  test("names become ids, sizes ascend, and no path is kept", async () => {
    const { record } = await recordOf(
      criterion(["fft/2048", 900], ["fft/1024", 400], ["other", 5]),
    );
    expect(record.series).toEqual([
      {
        curve: "bn254",
        library: "arkworks",
        operation: "fft",
        points: [
          { size: 1024, time: 400, margin: 0.1 },
          { size: 2048, time: 900, margin: 0.1 },
        ],
      },
    ]);
    expect(JSON.stringify(record)).not.toContain("someone");
  });

  test("thread counts are separate series", async () => {
    const { record } = await recordOf(
      "BenchmarkFFT/1024-2 1 900 ns/op\nBenchmarkFFT/1024-8 1 300 ns/op\n",
    );
    expect(record.series.map(({ threads, points }) => [threads, points[0].time])).toEqual([
      [2, 900],
      [8, 300],
    ]);
  });

  test("one of several runs must be chosen", async () => {
    const text = `# Slow\n${criterion(["fft/1024", 900])}# Fast\n${criterion(["fft/1024", 300])}`;
    await expect(recordOf(text)).rejects.toThrow("1: Slow; 2: Fast");
    expect((await recordOf(text, { run: "2" })).record.series[0].points).toEqual([
      { size: 1024, time: 300, margin: 0.1 },
    ]);
  });

  test("two benchmarks for one point, no curve, and nothing mapped are refused", async () => {
    await expect(recordOf(criterion(["a/fft/64", 1], ["b/fft/64", 2]))).rejects.toThrow(
      /are both fft of size 64/,
    );
    await expect(recordOf(criterion(["fft/64", 1]), { curve: undefined })).rejects.toThrow(
      /--curve/,
    );
    await expect(recordOf(criterion(["other", 1]))).rejects.toThrow(/No benchmark maps/);
  });

  test("an implausible figure is doubted", async () => {
    expect((await recordOf(criterion(["pairing", 900], ["mul_G1", 50_000]))).doubts).toEqual([
      expect.stringContaining("pairing"),
    ]);
  });
});
