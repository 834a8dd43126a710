// Made-up submissions, which load the site in tests and benchmarks and never leave them.
import { median, range } from "d3-array";
import type { BenchRecord, ProverRun, Series } from "../../web/core/base/types.ts";
import { LAST_STEP, merkleShape } from "../../web/core/circuits/merkle.ts";

/** Round times in ns, of the right order for two cores. */
const LIBRARIES = {
  halo2_curves: { origin: "halo2", mul_ff: 100, msm: 35_000, fft: 450 },
  fast_bn254: { origin: "tuned", mul_ff: 40, msm: 4000, fft: undefined },
};
const PROOFS = [
  {
    circuit: "merkle/poseidon2-a7",
    prover: "halo2_kzg",
    framework: "halo2_axiom",
    framework_version: "0.5.3",
    ns: 8e8,
  },
  {
    circuit: "merkle/tuned",
    prover: "halo2_kzg_tuned",
    framework: "halo2_axiom_fast_bn254",
    framework_version: "0.6.0",
    ns: 16e7,
  },
];
const SIZES = range(10, 14).map((log) => 2 ** log);

export interface MadeUp {
  model: string;
  /** Tells its device from the model's others. */
  device: string | number;
  /** Multiplies every time. */
  factor: number;
  /** Multiplies the proofs' times once more. */
  proofFactor?: number;
}

/** With the figures that the default run has, as a collector keeps them. */
export function madeUpSubmission({ model, device, factor, proofFactor = 1 }: MadeUp): BenchRecord {
  const timed = (ns: number) => {
    const samples = [0.99, 1.01, 1, 1.02, 0.98].map((one) =>
      Number((ns * factor * one).toPrecision(7)),
    );
    return { time: median(samples) as number, samples };
  };
  const series = Object.entries(LIBRARIES).flatMap(([library, { origin, mul_ff, msm, fft }]) => {
    const of = (family: string, operation: string, ns: number, sizes = [1]): Series => ({
      ...{ curve: "bn254", library, operation, origin: `${family}/${origin}` },
      threads: sizes.length > 1 ? 2 : 1,
      points: sizes.map((size) => ({ size, ...timed(ns * size) })),
    });
    return [
      of("field", "add_ff", mul_ff / 10),
      of("field", "mul_ff", mul_ff),
      of("field", "invert", mul_ff * 30),
      of("msm", "msm_G1", msm, SIZES),
      ...(fft ? [of("fft", "fft", fft, SIZES)] : []),
    ];
  });
  const provers = PROOFS.map(({ ns, ...named }): ProverRun => {
    const proving = timed(ns * proofFactor);
    return {
      ...{ ...named, system: "halo2_kzg", curve: "bn254", statement: "merkle", threads: 2 },
      ...{ size: 2 ** 36, size_unit: "leaves", constraints: 741, includes: ["witness"] },
      shape: merkleShape(LAST_STEP, 10),
      phases: [{ name: "prove", ...proving, cold: 1.5 * proving.time }],
    };
  });
  return {
    format: 3,
    unit: "ns",
    date: "2026-01-02",
    machine: { id: `made_up_${device}`, label: model, class: "phone", cores: 2 },
    runtime: { kind: "browser", name: "chromium" },
    source: { kind: "submitted", title: "Made up" },
    series,
    provers,
  };
}

/** The `i`th of many. Models differ by up to eight times, and a model's devices by up to a fifth. */
export function oneOfMany(i: number, models: number): BenchRecord {
  const model = i % models;
  const factor = 0.5 * 8 ** (model / models) * (0.9 + 0.2 * ((i * Math.SQRT2) % 1));
  return madeUpSubmission({ model: `Made-up ${model}`, device: i, factor });
}
