import { expect, test } from "vitest";
import { inRoot } from "../../scripts/tools/paths.ts";
import { zkgauge } from "../../test-support/command.ts";

const GENOA = "amd_epyc_genoa_2_vcpu";
const CIRCUIT = { kind: "r1cs", constraints: 200000 };
const ASKED = ["--shape", JSON.stringify(CIRCUIT), "--machine", GENOA];

test.each([GENOA, "aws_m6i.8xlarge"])("cost lists each prover once on %s", (machine) => {
  const { circuit, rows } = zkgauge([
    "cost",
    "--shape",
    JSON.stringify(CIRCUIT),
    "--machine",
    machine,
    "--json",
  ]).json();
  const provers = rows.map(({ prover }) => prover);
  expect([circuit, new Set(provers).size]).toEqual([CIRCUIT, provers.length]);
  expect(provers).toEqual(
    expect.arrayContaining([
      "gnark_groth16",
      "gnark_plonk",
      "snarkjs_groth16",
      "rapidsnark_groth16",
      "bellman_groth16",
      "halo2_kzg",
    ]),
  );
});

test("the command, its batch, choose and the library agree", async () => {
  const { rows } = zkgauge(["cost", ...ASKED, "--json"]).json();
  const input = rows
    .map(({ prover }) => JSON.stringify({ prover, circuit: CIRCUIT, machine: GENOA }))
    .join("\r\n");
  expect(
    zkgauge(["cost", "--batch", "-"], { input })
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual(rows);
  const chosen = zkgauge([
    "choose",
    ...ASKED,
    "--max-time",
    "20s",
    "--max-proof",
    "1kB",
    "--on-chain",
    "--json",
  ]).json();
  for (const row of rows)
    expect(chosen.rows.find(({ prover }) => prover === row.prover)).toMatchObject(row);

  const { cost, costs, choose } = await import(inRoot("dist/library/index.js"));
  const question = { circuit: CIRCUIT, machine: GENOA };
  expect((await costs(question)).rows).toEqual(rows);
  expect(await cost(rows[0].prover, CIRCUIT, GENOA)).toEqual(rows[0]);
  expect(await choose(question, { max_time: 20e9, max_proof: 1000, on_chain: true })).toEqual(
    chosen,
  );
  await expect(choose(question, { max_tme: 1 })).rejects.toThrow(/unknown field `max_tme`/);
});

test("without a machine, every machine with a time is listed, and every prover", () => {
  const { rows } = zkgauge(["cost", "--circuit", "merkle_halo2", "--json"]).json();
  const stock = rows.filter(({ prover }) => prover === "halo2_kzg");
  expect(stock.map(({ machine }) => machine)).toEqual(
    expect.arrayContaining([GENOA, `${GENOA}@chromium`]),
  );
  expect(stock.every(({ prove }) => prove.value > 0)).toBe(true);
  expect(
    zkgauge(["cost", "--shape", JSON.stringify(CIRCUIT), "--prover", "starky", "--json"]).json()
      .rows,
  ).toHaveLength(1);
});

test("the text marks estimates and bounds", () => {
  expect(zkgauge(["cost", ...ASKED, "--all"]).stdout).toMatch(
    /^gnark PLONK +BN254 +100 bits +≈ [\d.]+ s .* 520 B +unknown +≈ [\d,]+ gas +unknown$/m,
  );
  expect(zkgauge(["cost", ...ASKED, "--all"]).stdout).toMatch(/^bellman Groth16 .* ≥ [\d,]+ gas /m);
  expect(zkgauge(["cost", ...ASKED, "--prover", "gnark_plonk"]).stdout).toMatch(
    /Version 0\.16.*Rent per proof: This machine has no listed price/s,
  );
  expect(zkgauge(["choose", ...ASKED, "--post-quantum"]).stdout).toMatch(
    /^Of those that meet your needs, Winterfell \(≈ .*Plonky3 \(≈ .*gnark PLONK: Post-quantum: no\./s,
  );
});

test("--cores asks what if, and --statement prices each prover's own circuit", () => {
  const prove = (...more) =>
    zkgauge(["cost", ...ASKED, "--prover", "gnark_plonk", "--json", ...more]).json().rows[0].prove;
  expect(prove("--cores", "16").value).toBeLessThan(prove().value / 2);
  const { rows } = zkgauge([
    "choose",
    "--statement",
    "mimc:4095",
    "--machine",
    GENOA,
    "--json",
  ]).json();
  const measured = rows.filter(({ prove }) => prove?.basis === "measured");
  expect(new Set(measured.map(({ circuit }) => circuit.kind))).toEqual(
    new Set(["r1cs", "gates", "plonkish", "air"]),
  );
});

test("a batch answers every line, and names each fault", () => {
  const lines = [
    ["{", "malformed", /^Line 1 is not valid JSON/],
    ["[]", "malformed", /^Line 2 is not a JSON object/],
    ['{"prover":"gnark_plonk"}', "invalid", /circuit: give this or a `statement`/],
    ['{"circuit":"merkle_circom"}', "arguments", /Name a prover/],
    [
      '{"prover":"gnark_plonk","circuit":"merkle_circom","machin":"x"}',
      "invalid",
      /unknown field `machin`/,
    ],
    [
      '{"prover":"gnark_plonk","circuit":"merkle_circom","includes":["coffee"]}',
      "invalid",
      /includes.*coffee/,
    ],
    [
      '{"prover":"gnark_plonk","circuit":"merkle_halo2"}',
      "unsupported",
      /takes PLONK's gates, not a halo2 table/,
    ],
  ];
  const { status, stdout } = zkgauge(["cost", "--batch", "-"], {
    input: lines.map(([line]) => line).join("\n"),
  });
  expect([
    status,
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).error),
  ]).toMatchObject([
    0,
    lines.map(([, kind, message]) => ({ kind, message: expect.stringMatching(message) })),
  ]);
});

test.each([
  [["cost"], 2, /--shape JSON or --circuit ID/],
  [["cost", "--shape", "{kind:r1cs}"], 1, /--shape is not valid JSON/],
  [
    ["cost", "--shape", '{"kind":"r1cs","constraints":1e30}'],
    1,
    /constraints: a whole number from 1 to 2\^40/,
  ],
  [["cost", "--circuit", "sha"], 1, /no circuit "sha".*sha256_circom/],
  [["cost", ...ASKED, "--prover", "groth"], 1, /no prover "groth".*gnark_groth16/],
  [["cost", ...ASKED, "--cores", "0"], 2, /whole number/],
  [["cost", "--statement", "mimc"], 1, /ID:SIZE/],
  [["cost", "--statement", "mimc:5"], 1, /no run of "mimc:5".*4095/],
  [["cost", ...ASKED, "--curve", "jubjub"], 1, /No prover here takes/],
  [["choose", ...ASKED, "--max-time", "5"], 1, /with a unit/],
  [["choose", ...ASKED, "--max-memory", "5s"], 1, /not a limit of bytes/],
])("%j is refused", (args, status, message) => {
  expect(zkgauge(args)).toMatchObject({
    status,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test.each(["time", "memory", "gas", "money"])(
  "the advice on a unit for --max-%s can be followed",
  (limit) => {
    const asked = (value) =>
      zkgauge(["choose", ...ASKED, "--prover", "gnark_plonk", `--max-${limit}`, value]);
    const [, example] = /as in (.+)\.$/m.exec(asked(limit === "time" ? "1GB" : "5s").stderr);
    expect(asked(example).status).toBe(0);
  },
);

test("crossover prices each prover on its own library", () => {
  const { configurations } = zkgauge([
    "crossover",
    "gnark_groth16_prove(n)",
    "snarkjs_groth16_prove(n)",
    "--json",
  ]).json();
  expect(configurations.map(({ library }) => library)).toEqual(["gnark_crypto", "ffjavascript"]);
});
