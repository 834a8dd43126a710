import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { estimatorOf, fileOf } from "../../../test-support/fixtures.ts";
import { WRITERS } from "../../../test-support/logs.ts";
import { HAS_SHARED, needsShared, SHARED } from "../../../test-support/shared.ts";
import { curveId } from "../../../web/core/catalog/catalog.ts";
import { paperRows } from "../../../web/core/catalog/papers.ts";
import { buildDataset } from "../../../web/core/dataset/dataset.ts";
import type { Estimator } from "../../../web/core/formula/estimator.ts";
import { filesUnder } from "../../../web/node/files.ts";
import { readSources, type Sources } from "../sources.ts";
import { agreements } from "./agreement.ts";
import { readDatasets } from "./index.ts";

describe("a made-up copy", () => {
  const summary = (series) =>
    JSON.stringify(
      Object.fromEntries(
        Object.entries(series).map(([id, [range, results]]) => [id, { range, results }]),
      ),
    );
  const datasetOf = async (files) => {
    const { records } = await readDatasets(
      Object.entries(files).map(([path, text]) => fileOf(text, path)),
    );
    const flat = buildDataset(records).configurations.flatMap(({ series }) => series);
    return Object.fromEntries(
      flat.map(({ operation, sizes, times }) => [operation, [sizes, times]]),
    );
  };

  test("raw logs win, the JSON fills gaps, and control points stay out", async () => {
    expect(
      await datasetOf({
        "zkalc/frontend/data/bn254/blstrs/box.json": summary({
          fft: [[64], [999]],
          mul_ff: [[1], [20]],
        }),
        "zkalc/frontend/data/bn254/blstrs/box-control.json": summary({ msm_G1: [[77], [5000]] }),
        "zkalc-zkharness-data/math/box/blstrs/blstrs.json": WRITERS["cargo-criterion"]([
          { name: "bn256/fft/64", ns: 500 },
        ]),
        "zkalc-zkharness-data/math/box/blstrs/empty.json": "",
      }),
    ).toEqual({ fft: [[64], [500]], mul_ff: [[1], [20]] });
  });

  test("the JSON alone is corrected too", async () => {
    expect(
      await datasetOf({
        "zkalc/frontend/data/bn254/pairing_ce/box.json": summary({
          pairing: [
            [1, 1, 1],
            [5, 500, 9000],
          ],
        }),
        "zkalc/frontend/data/vesta/arkworks/box.json": summary({
          msm_G1: [
            [2, 4],
            [1, 2],
          ],
          inv_ff: [[1], [70]],
        }),
        "zkalc/frontend/data/curve25519/arkworks/box.json": summary({
          fft: [
            [4, 8],
            [1, 2],
          ],
          msm_ff: [[1], [3000]],
        }),
        "zkalc/frontend/data/bls12_381/gnark_crypto/aws_m5.2xlarge.json": summary({
          mul_ff: [[1], [40]],
        }),
      }),
    ).toEqual({
      add_G1: [[1], [5]],
      mul_G1: [[1], [500]],
      pairing: [[1], [9000]],
      invert: [[1], [70]],
      fft: [[4], [1]],
      ip_ff: [[256], [3000]],
      mul_fq: [[1], [40]],
    });
  });
});

describe.skipIf(!HAS_SHARED)(needsShared("the real data"), () => {
  const M6I = "aws_m6i.8xlarge";
  let sources: Sources;
  let estimator: Estimator;
  beforeAll(async () => {
    sources = await readSources(`${SHARED}/upstream`);
    estimator = estimatorOf(...sources.records);
  });
  const price = (formula, curve, library, machine = M6I, more = {}) =>
    estimator.estimate({ formula, curve, library, machine, ...more });
  const runsOn = (machine) =>
    sources.records
      .filter((record) => record.machine.id === machine)
      .flatMap(({ provers }) => provers);
  const proving = (machine, framework, circuit, size) =>
    runsOn(machine)
      .find(
        (run) =>
          run.framework === framework &&
          run.circuit === circuit &&
          run.size === size &&
          run.system !== "plonk" &&
          (run.curve === "bn254" || framework !== "gnark"),
      )
      .phases.find(({ name }) => name === "prove").time / 1e9;

  test("a gnark run has a commitment exactly where its proof's size shows one", async () => {
    const runs = runsOn(M6I).filter((run) => run.framework === "gnark" && run.proof_bytes);
    expect(new Set(runs.map(({ shape }) => shape.commitments))).toEqual(new Set([undefined, 1]));
    for (const { system, curve, circuit, shape, proof_bytes } of runs) {
      // The runs of sha256 are of gnark 0.8, whose Groth16 proof always has room for one.
      const encoding = system === "groth16" && circuit === "sha256" ? "memory_v0_8" : "memory";
      const formula = `gnark_${system}_proof_bytes(${encoding}, ${shape.commitments ?? 0})`;
      expect((await price(formula, curve, "gnark_crypto")).amount.value).toBe(proof_bytes);
    }
  });

  test("has all 108 of zkalc's configurations, and those that it lost", () => {
    const files = filesUnder(`${SHARED}/upstream/zkalc/frontend/data`)
      .map((path) => /data\/([^/]+)\/([^/]+)\/([^/]+)(?<!-control)\.json$/.exec(path))
      .filter(Boolean);
    expect(files).toHaveLength(108);
    const lost = [
      ["bn254", "halo2_curves", M6I],
      ["bn254", "ffjavascript", "aws_m6g.8xlarge"],
    ];
    for (const [curve, library, machine] of [...files.map((match) => match.slice(1)), ...lost]) {
      expect(estimator.select({ curve, library, machine })).toEqual({
        curve: curveId(curve),
        library,
        machine,
      });
    }
  });

  test("gnark-crypto's MSMs of 2^20 take 0.22 s and 0.52 s", async () => {
    expect((await price("msm_G1(2^20)", "bn254", "gnark_crypto")).ns / 1e9).toBeCloseTo(0.22, 2);
    expect((await price("msm_G2(2^20)", "bn254", "gnark_crypto")).ns / 1e9).toBeCloseTo(0.52, 2);
  });

  test("the known faults are gone", async () => {
    expect((await price("pairing", "bls12_381", "pairing_ce")).ns / 1e6).toBeCloseTo(1.86, 2);
    expect((await price("mul_ff", "bn254", "ffjavascript")).ns).toBeCloseTo(510, 0);
    expect((await price("fft(2^20)", "secp256k1", "arkworks")).error.message).toContain(
      "two-adicity",
    );
    expect(
      (await price("msm_G1(2^10)", "bn254", "icicle-cuda", "rtx_4090")).warnings,
    ).toContainEqual(expect.stringContaining("transfers"));
    for (const missing of [
      ["invert", "curve25519", "curve25519-dalek"],
      ["msm_G1(64)", "vesta", "arkworks"],
      ["mul_ff", "bls12_381", "gnark_crypto", "aws_m5.2xlarge"],
    ]) {
      expect((await price(...missing)).error.message).toContain("was not measured");
    }
    expect(runsOn("aws_m5.large")).toEqual([]);
  });

  test("every correction applies somewhere, and nothing implausible is left", () => {
    expect(sources.corrections.filter(({ changed }) => changed === 0)).toEqual([]);
    expect(sources.doubts).toEqual([]);
  });

  test("a run has failed only where its files or the paper show it", () => {
    const failed = (machine) => runsOn(machine).filter(({ failure }) => failure);
    expect(
      failed(M6I).map((run) => `${run.system} ${run.circuit} ${run.size}: ${run.failure}`),
    ).toEqual([16384, 32768, 16384, 32768].map((size) => `plonk sha2 ${size}: out of memory`));
    const crashed = failed("aws_m6g.8xlarge");
    expect(crashed).toHaveLength(23);
    for (const { framework, phases, proof_bytes } of crashed)
      expect([framework, phases, proof_bytes]).toEqual(["rapidsnark", [], undefined]);
    const unproved = runsOn("aws_m6g.8xlarge").find(
      ({ framework, size }) => framework === "snarkjs" && size === 65536,
    );
    expect(unproved.phases.map(({ name }) => name)).toEqual(["compile", "witness"]);
  });

  test("prover times are in the right units", () => {
    const sha = (framework, circuit = "sha256") => proving(M6I, framework, circuit, 16384);
    expect(
      [sha("rapidsnark"), sha("bellman"), sha("snarkjs"), sha("gnark")].map((s) => s.toFixed(2)),
    ).toEqual(["8.24", "25.81", "134.20", "9.57"]);
    expect(sha("gnark", "sha2")).toBeCloseTo(12.7, 0);
    // Whatever its file's unit, snarkjs verifies in about the time that Node takes to start.
    const verifying = sources.records
      .filter(({ source }) => source.kind === "upstream")
      .flatMap(({ provers }) => provers)
      .filter(({ framework }) => framework === "snarkjs")
      .flatMap(({ phases }) => phases.filter(({ name, time }) => name === "verify" && time));
    expect(verifying.length).toBeGreaterThan(100);
    expect(verifying.filter(({ time }) => time < 0.1e9 || time > 3e9)).toEqual([]);
  });

  test("the paper's text is compared with the data", () => {
    const agrees = (claim) =>
      agreements(sources.papers, sources.records).find(
        (one) => one.claim === `${claim}: prove, SHA-256 of 2^14 bytes on m6i.8xlarge`,
      ).agrees;
    expect([agrees("rapidsnark groth16 bn254"), agrees("gnark groth16 bn254")]).toEqual([
      true,
      false,
    ]);
  });

  test("the paper's method reproduces its Table 3", async () => {
    const rows = paperRows(sources.papers, "zk-bench-2023", "plonk_estimates");
    expect(rows).toHaveLength(12);
    for (const { curve, gates, estimated } of rows) {
      const { ns } = await price(`10*msm_G1(${gates}+1)`, curve, "gnark_crypto", "aws_m5.2xlarge", {
        method: "paper",
      });
      expect(ns / 1e6).toBeCloseTo(estimated, 2);
    }
  });

  test("gnark's and bellman's proof sizes are the recipes'", async () => {
    const formulas = {
      "gnark plonk": ["gnark_plonk_proof_bytes(memory)"],
      "gnark groth16": ["memory", "memory_v0_8"].map((e) => `gnark_groth16_proof_bytes(${e})`),
      "bellman groth16": ["groth16_proof_bytes(compressed)"],
    };
    const runs = runsOn(M6I).filter(
      (run) =>
        run.circuit !== "sha2" && `${run.framework} ${run.system}` in formulas && run.proof_bytes,
    );
    expect(runs.length).toBeGreaterThan(100);
    for (const { framework, system, curve, proof_bytes } of runs) {
      const sizes = await Promise.all(
        formulas[`${framework} ${system}`].map((formula) => price(formula, curve, "gnark_crypto")),
      );
      expect(sizes.map(({ amount }) => amount.value)).toContain(proof_bytes);
    }
  });

  test("the papers' tables have the figures that the papers print", () => {
    for (const [id, tables] of [
      ["isekai-2019", ["circuits", "prove", "verify", "proof_size", "setup"]],
      ["el-hajj-roelink-2024", ["sizes", "times", "stark_options"]],
    ]) {
      const printed = new Set(
        readFileSync(`${SHARED}/papers/${id}.txt`, "utf8")
          .match(/\d[\d,]*(?:\.\d+)?/g)
          .map((text) => Number(text.replaceAll(",", ""))),
      );
      const figures = tables
        .flatMap((table) => paperRows(sources.papers, id, table).flatMap(Object.values))
        .filter((cell) => typeof cell === "number");
      expect(figures.length).toBeGreaterThan(200);
      expect(figures.filter((figure) => !printed.has(figure))).toEqual([]);
    }
    expect(
      paperRows(sources.papers, "isekai-2019", "prove")
        .filter(({ ligero }) => ligero.failed)
        .map(({ test }) => test),
    ).toEqual(["cond1000", "h1024"]);
  });
});
