// What `cost` and `choose` tell people, through the command and the library alone.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { inRoot } from "../../scripts/tools/paths.ts";
import { zkgauge } from "../../test-support/command.ts";
import { scratch } from "../../test-support/fixtures.ts";

const { choose, cost, costs, estimate } = await import(inRoot("dist/library/index.js"));

const GENOA = "amd_epyc_genoa_2_vcpu";
const MILAN_BROWSER = "amd_epyc_milan_2_vcpu@chromium";
const TURIN_BROWSER = "amd_epyc_turin_2_vcpu@chromium";
const MERKLE = "merkle:68719476736";

const printed = (...args) => zkgauge(["cost", ...args]).stdout;
const r1cs = (constraints, more = {}) => ({ kind: "r1cs", constraints, ...more });
const judged = async (prover, circuit, machine, needs) =>
  (await choose({ prover, circuit, machine }, needs)).rows[0];
const reasonsOf = ({ reasons }) => reasons.map(({ message }) => message).join(" ");

function saved(text) {
  const path = join(scratch(), "circuit.txt");
  writeFileSync(path, text);
  return path;
}

describe("the provers that are offered", () => {
  test("for a circom circuit are those that read circom's files", async () => {
    const text = printed("--circuit", "semaphore_20");
    expect(text).toMatch(/rapidsnark Groth16/);
    expect(text).not.toMatch(/Spartan2|gnark|bellman|Bulletproofs/);
    const { rows } = await costs({ circuit: "semaphore_20", machine: GENOA });
    expect(rows.filter((row) => !row.needs_rewrite).map(({ prover }) => prover)).toEqual([
      "arkworks_groth16",
      "rapidsnark_groth16",
      "snarkjs_fflonk",
      "snarkjs_groth16",
      "snarkjs_plonk",
    ]);
  });

  test("are marked in a ranking where they need the circuit rewritten", () => {
    const { stdout } = zkgauge(["choose", "--circuit", "semaphore_20", "--machine", GENOA]);
    expect(stdout).toContain("Spartan2 (after a rewrite)");
    expect(stdout).not.toContain("snarkjs Groth16 (after");
  });

  test("for a Noir circuit lead with zero knowledge, in every runtime", () => {
    const text = printed(saved('{"functions": [{"acir_opcodes": 900, "circuit_size": 50000}]}'));
    const leaders = [...text.matchAll(/(?:browser|app|atively), [\w ]+: .*? with (.+?)\./g)];
    expect(leaders.map(([, prover]) => prover)).toEqual(
      Array(5).fill("ZK UltraHonk (Barretenberg)"),
    );
    expect(text).toContain("Barretenberg UltraHonk without zero knowledge");
    expect(text).not.toMatch(/Barretenberg UltraHonk(?! without)/);
  });

  test("never fit on unaudited arithmetic, whichever prover uses it", async () => {
    const { rows } = await choose(
      { statement: MERKLE, machine: TURIN_BROWSER },
      { on_chain: true, zero_knowledge: true },
    );
    const tuned = rows.filter(({ prover }) => prover.includes("tuned"));
    expect(tuned.map(({ verdict }) => verdict)).toEqual(["unsure", "unsure"]);
    for (const row of tuned) expect(reasonsOf(row)).toContain("neither audited nor constant-time");
  });
});

describe("memory", () => {
  const snarkjs = (circuit, machine) => judged("snarkjs_groth16", circuit, machine);

  test("is not vouched for by a run with as many constraints and far fewer wires", async () => {
    const row = await snarkjs(r1cs(1e6, { wires: 2e7 }), "galaxy_s23_ultra@browser");
    expect([row.verdict, row.memory_fit.verdict]).toEqual(["fails", "fails"]);
  });

  test("is shown within the machine's where a run vouches for it", async () => {
    const { verdict, memory } = await snarkjs(r1cs(1.7e6), "galaxy_s23_ultra@browser");
    expect([verdict, memory.high]).toEqual(["fits", 2 ** 33]);
  });

  test("is marked as an upper bound there", () => {
    const asked = ["--circuit", "1.7M", "--machine", "galaxy_s23_ultra", "--runtime", "browser"];
    expect(printed(...asked)).toMatch(/snarkjs Groth16 .* ≤ 8\.59 GB/);
  });

  test("is ruled out in a browser past the machine's own, and far past WASM's", async () => {
    const inBrowser = (prover) => judged(prover, r1cs(5e6), "apple_m1_max@browser");
    for (const prover of ["snarkjs_groth16", "arkworks_groth16"])
      expect((await inBrowser(prover)).verdict, prover).toBe("fails");
  });

  test("has no step just past the largest run", async () => {
    const at = (constraints) =>
      snarkjs(r1cs(constraints, { public: 256 }), "iphone_16_pro@browser");
    const [last, next] = [await at(151_105), await at(151_106)];
    expect([last.verdict, next.verdict]).toEqual(["fits", "unsure"]);
    expect(next.memory.value / last.memory.value).toBeCloseTo(1, 3);
  });

  test("is held to 4 GiB only for a prover that keeps its data in WASM", async () => {
    expect((await snarkjs(r1cs(1_767_154), "apple_m1_max@browser")).verdict).toBe("fits");
    const halo2 = await judged("halo2_kzg", r1cs(2 ** 22), `${GENOA}@chromium`);
    expect([halo2.verdict, reasonsOf(halo2)]).toEqual([
      "fails",
      expect.stringContaining("over the 4.29 GB"),
    ]);
  });

  test("may not fit, and is not ruled out, where no browser has measured it", async () => {
    const row = await snarkjs("rsa2048", "iphone_16_pro@browser");
    expect([row.verdict, reasonsOf(row)]).toEqual([
      "unsure",
      expect.stringContaining("may not fit"),
    ]);
  });

  test("fits an iPhone's app to 3 GB, and needs the entitlement up to 6 GB", async () => {
    const app = (constraints) => judged("arkworks_groth16", r1cs(constraints), "iphone_16_pro");
    const [small, middle, large] = [await app(5e5), await app(4e6), await app(8e6)];
    expect([small, middle, large].map(({ verdict }) => verdict)).toEqual([
      "fits",
      "unsure",
      "fails",
    ]);
    expect(reasonsOf(await app(2.5e6))).toContain("entitlement");
    expect(reasonsOf(middle)).toContain("entitlement");
  });

  test("never passes on a lower bound alone", async () => {
    const table = { kind: "plonkish", k: 16, columns: 3, degree: 4 };
    const { memory, memory_fit } = await cost("halo2_ipa", table, GENOA);
    expect([memory.basis, memory_fit.verdict]).toEqual(["at_least", "unsure"]);
  });
});

describe("a verifier on the chain", () => {
  const withInputs = (inputs, needs) =>
    judged("snarkjs_groth16", r1cs(1e4, { public: inputs }), GENOA, needs);

  test("must be within Ethereum's cap on a transaction", async () => {
    const over = await withInputs(3000, { on_chain: true });
    expect([over.verdict, reasonsOf(over)]).toEqual([
      "fails",
      expect.stringContaining("16,777,216 gas"),
    ]);
    expect((await withInputs(3000, { max_gas: 3e7 })).verdict).toBe("fails");
    expect((await withInputs(3000, {})).verdict).toBe("fits");
    expect((await withInputs(2000, { on_chain: true })).verdict).toBe("fits");
  });

  test("has a warning in a formula past that cap", async () => {
    const warnings = async (inputs) =>
      (await estimate(`snarkjs_groth16_gas(${inputs})`)).warnings.join(" ");
    expect(await warnings(3000)).toContain("EIP-7825");
    expect(await warnings(2000)).not.toContain("EIP-7825");
  });

  test.each([
    ["snarkjs_groth16", r1cs(1e4), MILAN_BROWSER],
    ["snarkjs_groth16", "sha256_circom", GENOA],
    ["rapidsnark_groth16", r1cs(1e4), "apple_m2_max"],
  ])("is sent the points of %s's proof, and not their JSON", async (prover, circuit, machine) => {
    const row = await judged(prover, circuit, machine, { max_proof: 300, on_chain: true });
    expect([row.proof.value, row.verdict]).toEqual([256, "fits"]);
  });
});

describe("a statement", () => {
  const timesOf = async (statement, machine) =>
    Object.fromEntries(
      (await costs({ statement, machine })).rows.map(({ prover, prove }) => [
        prover,
        prove && [Number((prove.value / 1e6).toPrecision(3)), prove.basis],
      ]),
    );

  test("counts the runs that do not record their circuit", async () => {
    expect(await timesOf(MERKLE, TURIN_BROWSER)).toMatchObject({
      halo2_kzg_tuned: [17.1, "measured"],
      halo2_ipa: [1820, "measured"],
    });
  });

  test("is priced on a circuit that the prover can prove, or not at all", async () => {
    const times = await timesOf("ecdsa_secp256k1:1", "apple_m1");
    // snarkjs's run is of a circom circuit, which rapidsnark reads too.
    expect(times.rapidsnark_groth16[1]).toBe("scaled");
    expect([times.barretenberg_ultrahonk, times.gnark_groth16]).toEqual([undefined, undefined]);
  });

  test("names its curve, so that Barretenberg's ECDSA is P-256's", async () => {
    expect((await timesOf("ecdsa_p256:1", "apple_m1")).barretenberg_ultrahonk).toEqual([
      747,
      "measured",
    ]);
  });
});

test("a part that a run did not time is added to that run", async () => {
  const time = async (includes) =>
    await cost("snarkjs_groth16", "sha256_circom", GENOA, { includes });
  const [warm, withWitness] = [await time([]), await time(["witness"])];
  expect(warm.prove.basis).toBe("measured");
  expect(withWitness.prove.value).toBe(warm.prove.value + warm.witness.value);
});

describe("the command's answer", () => {
  test.each(["zk_email", "1.2M"])("is short for --circuit %s", (circuit) => {
    const text = printed("--circuit", circuit);
    expect(text).toMatch(/^Will it prove within 5 s on iPhone 16 Pro\?/);
    expect(text.split("\n").length).toBeLessThan(45);
  });

  test("has every prover and machine with --all", () => {
    expect(printed("--circuit", "merkle_halo2", "--all")).toMatch(/halo2 with KZG on Apple M2 Max/);
  });

  test("is the same whether or not the default budget is given", () => {
    const asked = ["--circuit", "keccak256", "--machine", "iphone_16_pro"];
    expect(printed(...asked)).toMatch(/^Will it prove within 5 s/);
    expect(printed(...asked)).toBe(printed(...asked, "--budget", "5s"));
  });

  test("gives no advice on a prover that cannot run", () => {
    expect(printed("--circuit", "30M", "--machine", "iphone_16_pro")).not.toMatch(/fewer|room for/);
  });

  test("does not ask a gnark circuit for circom's witness file", () => {
    const text = printed(saved("INF building constraint builder nbConstraints=200000"));
    expect([text.includes("If its wires hold bits"), text.includes(".wtns")]).toEqual([
      true,
      false,
    ]);
  });

  test("lists each machine once", async () => {
    const { rows } = await costs({ circuit: "keccak256", prover: "snarkjs_groth16" });
    const machines = rows.map(({ machine }) => machine);
    expect(machines).toContain("iphone_16_pro@browser");
    expect(machines).toEqual([...new Set(machines)]);
  });
});
