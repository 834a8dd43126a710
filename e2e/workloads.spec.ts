// Every workload that the default run leaves out, at its smallest.
import { WORKLOADS } from "../web/runner/workloads/index.ts";
import { finished, run } from "./running.ts";
import { downloaded, expect, test } from "./site.ts";

async function recordAfter(page, query) {
  await page.goto(`run/?samples=1&${query}`);
  await run(page);
  await finished(page);
  return JSON.parse(await downloaded(page, "Download the record"));
}

for (const [library, own] of Object.entries({
  arkworks:
    "msm_G1_small/bits=1 2,msm_G1_small/bits=16 2,msm_G1_small/bits=64 2,sumcheck/degree=2 2,sumcheck/degree=3 2,",
  ffjavascript: "",
})) {
  test(`${library} runs every operation on both curves`, async ({ page }) => {
    const only = WORKLOADS.filter((one) => one.library === library).map(({ id }) => id);
    const query = `only=${only}&curves=bn254,bls12_381&min=4&max=4&threads=2`;
    const { series } = await recordAfter(page, query);
    for (const curve of ["bn254", "bls12_381"]) {
      const found = series.filter((one) => one.curve === curve);
      expect(found.map(({ operation, threads }) => `${operation} ${threads}`).join()).toBe(
        `add_ff 1,mul_ff 1,invert 1,add_G1 1,mul_G1 1,msm_G1 2,msm_G2 2,${own}fft 2,pairing 1,msm_Gt 1`,
      );
    }
  });
}

test("Zcash's halo2 and snarkjs prove the same statement", async ({ page }) => {
  const { provers } = await recordAfter(
    page,
    "only=merkle/ipa,merkle/snarkjs,merkle/snarkjs-best&threads=2",
  );
  expect(provers).toMatchObject([
    { system: "halo2_ipa", size: 2 ** 36, threads: 2, constraints: 741 },
    { system: "groth16", size: 2 ** 36, threads: 2, framework_version: "0.7.6" },
    { system: "groth16", size: 2 ** 36, parameters: { tree: "Poseidon, arity 8, α = 5" } },
  ]);
  expect(provers[2].constraints).toBeLessThan(provers[1].constraints);
});

test("MiMC runs under three systems, and the STARK's security follows its parameters", async ({
  page,
}) => {
  const only = "mimc/groth16,mimc/bulletproofs,mimc/stark";
  const { provers } = await recordAfter(page, `only=${only}&rounds=63&threads=2`);
  const facts = provers.map(({ system, size, threads }) => `${system} ${size} ${threads}`);
  expect(facts.slice(3)).toEqual(["groth16 63 2", "bulletproofs 63 1", "stark 63 2"]);
  const bits = page.getByRole("cell", { name: /\d+ \/ \d+ bits/ }).last();
  const before = Number.parseInt(await bits.innerText(), 10);
  expect(before).toBeGreaterThan(100);

  await page.getByLabel("Queries").selectOption("10");
  await run(page);
  await expect(page.getByText("Its parameters: queries 10,")).toBeVisible();
  await finished(page);
  expect(Number.parseInt(await bits.innerText(), 10)).toBeLessThan(50);
});

for (const threads of [1, 2]) {
  test(`the tuned prover's proofs pass the stock verifier, on ${threads} of 2 cores`, async ({
    page,
  }) => {
    const only = "merkle/tuned,merkle/best,field/tuned,msm/tuned,msm-g2/tuned,fft/tuned";
    const { provers, series } = await recordAfter(
      page,
      `only=${only}&min=8&max=8&threads=${threads}`,
    );
    expect(provers).toMatchObject([
      { circuit: "merkle/tuned", threads, constraints: 741, proof_bytes: 1760 },
      { circuit: "merkle/best", threads, size: 2 ** 36 },
    ]);
    expect(provers[1].phases.find(({ name }) => name === "prove").peak_memory_bytes).toBeLessThan(
      2 ** 28,
    );
    expect(series.map(({ operation }) => operation).join()).toBe(
      "add_ff,mul_ff,invert,msm_G1,msm_G2,fft",
    );
  });
}

test("snarkjs and zkgauge/groth16 prove the same keys, and a first proof stands beside a warm one", async ({
  page,
}) => {
  const { provers } = await recordAfter(page, "only=groth16/snarkjs,groth16/tuned&threads=2");
  expect(
    provers.map(({ statement, prover, threads }) => `${statement} ${prover} ${threads}`),
  ).toEqual([
    "merkle snarkjs_groth16 2",
    "merkle tuned_groth16 2",
    "sha256 snarkjs_groth16 2",
    "sha256 tuned_groth16 2",
  ]);
  expect(provers[3]).toMatchObject({ shape: provers[2].shape, key_bytes: provers[2].key_bytes });
  expect(provers[3].shape).toMatchObject({ public: 2, witness: { full: 0 } });
  for (const { phases } of provers) {
    const { first, cold } = phases.find(({ name }) => name === "prove");
    expect(cold).toBeGreaterThan(first);
  }
  await expect(page.getByRole("row", { name: /^zkgauge\/groth16, SHA-256/ })).toContainText(
    /× \/ [\d.]+×/,
  );
});

test("a browser without SIMD is told so, and the other provers still run", async ({ page }) => {
  await page.route(/worker-.*\.js/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: `WebAssembly.validate = () => false;${await response.text()}`,
    });
  });
  await page.goto("run/?samples=1&only=merkle/best,field/arkworks&threads=1");
  await run(page);
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly SIMD");
  await expect(page.getByRole("row", { name: /mul_ff/ })).toBeVisible();
});
