import fc from "fast-check";
import temml from "temml";
import { describe, expect, test } from "vitest";
import { estimatorOf, record, series, toySeries } from "../../../test-support/fixtures.ts";
import { HAS_LATEX, latexErrors, needsLatex } from "../../../test-support/latex.ts";
import { loadCounter } from "../../node/host.ts";
import { countLines, countsLatex, countsText } from "./count.ts";

loadCounter();

const CURVES = ["bn254", "bls12_381", "curve25519", "babybear", "goldilocks"];
const common = (curve) => [
  ...toySeries({ curve }),
  series("mul_ext", 30, { curve }),
  ...["hash_to_G1", "hash_to_G2", "add_G2"].map((name) => series(name, 9e4, { curve })),
  series("lde/columns=16/blowup=2", (n) => 300 * n, { curve }),
  series("merkle_commit/columns=16", (n) => 200 * n, { curve }),
];
// Recipes take their substitutes on the machine `few`, and most of their first choices on `many`.
const estimator = estimatorOf(
  record("few", CURVES.flatMap(common)),
  record(
    "many",
    CURVES.flatMap((curve) => [
      ...common(curve),
      series("mul_Gt", 3e5, { curve }),
      series("msm_Gt", (n) => 5e5 * (n + 1), { curve }),
      series("msm_G1_small/bits=1", (n) => 90 * n, { curve }),
      series("sumcheck/degree=2", (n) => 70 * n, { curve }),
      series("eq_table", (n) => 25 * n, { curve }),
      series("bind", (n) => 15 * n, { curve }),
    ]),
  ),
);

const counted = (formula, { names = [], variable = "n", ...more } = {}) =>
  countLines(estimator, { formula, machine: "many", ...more }, { names, variable });
const written = async (formula, more) => countsText((await counted(formula, more)).counts);

const TWO_SCHEMES = `n = 1023
bits = 32
Ours_prove = 3*msm_G1(n) + bits*fft(n) + bits*n*add_G1
Ours_verify = msm_G1(bits + 4) + msm_Gt(2)
Ours_size = (bits + 2) * 48 B
Baseline_prove = 4*msm_G1(bits*n)
Baseline_verify = msm_G1(2*bits*n)`;

const EXAMPLES = [
  ["2*msm_G1(n) + 3*fft(2n)", "2 MSM(n) + 3 FFT(2n)"],
  ["fft(n) + msm(n) + 2 * (ntt(n) + msm_G1(n)) - 3 fft(n)", "3 MSM(n)"],
  ["msm(n) - msm(n)", "0"],
  ["n = 8; msm_G2(n - 1) - fft(n/4) + 3 pairing", "MSM_G2(n - 1) - FFT(n/4) + 3 pairing"],
  ["k = 10; m = 2^k; fft(4m) + m^2 * add_ff", "FFT(2^(k + 2)) + 2^(2k) add_ff"],
  ["columns * lde(rows, 4, 2) + pairing(rows)", "columns lde(rows, 4, 2) + rows pairing"],
  ["40M * mul_ff + 5 ms + n * 2 us", "40000000 mul_ff + (2n + 5000) us"],
  ["bytes = 9; bytes * 2 B", "2 bytes B"],
  ["21000 gas + n * 6150 gas", "(6150n + 21000) gas"],
  ["(2 log2(n) + 1) * g1_bytes", "(64 log2(n) + 32) bytes # for BN254"],
  ["(n * log2(n) / 2 + 3) * mul_ff / cores", "(n log2(n)/2 + 3) mul_ff # for one core"],
  ["msm(sqrt(n / 2)) + fft(sqrt(4n))", "MSM(sqrt(n/2)) + FFT(2 sqrt(n))"],
  ["msm(n) / fft(n)", "MSM(n)/FFT(n)"],
  ["min(msm(n), n * mul_G1)", "min(MSM(n), n mul_G1)"],
  ["fft(next_pow2(n)) + ceil(n / 3) * mul_ff", "FFT(next_pow2(n)) + ceil(n/3) mul_ff"],
  ["if n > 100 then msm(n) else n * mul_G1", "MSM(n) # for n >= 101"],
  ["n = 7; if n > 100 then msm(n) else n * mul_G1", "n mul_G1 # for n <= 100"],
  ["a = 2; b = 3; if a < b then fft(a) else fft(b)", "FFT(a) # for a < b"],
  ["unused = if n > 9 then 1 else 2; fft(n)", "FFT(n)"],
  [
    "prefer(batch_invert(n), 3n * mul_ff)",
    "3n mul_ff # for a library measured without batch_invert",
  ],
  ["sum(i, 1, n, i * mul_ff)", "(n^2/2 + n/2) mul_ff"],
  ["sum(i, 1, n, pairing / n)", "pairing # for n >= 1"],
  ["sum(i, 1, 2, fft(i * n))", "FFT(2n) + FFT(n)"],
  [
    "sum(i, 1, log2(n), 2 * msm(n / 2^i) + n / 2^i * mul_ff)",
    "sum(i, 1, log2(n), 2 MSM(n/2^i)) + (n - 1) mul_ff # for n a power of 2",
  ],
  ["f(m, c = 2) = c * msm(m); f(n) + f(n, c = w)", "(w + 2) MSM(n)"],
  ["m = 2; a = fft(m); m = 3; a + fft(m)", "a = FFT(m)\nFFT(m) + FFT(m')"],
  [
    "PoK{(x_1, …, x_n, r): C = x_1*G_1 + … + x_n*G_n + r*H}",
    "MSM(n + 1) + (n + 1) mul_ff + (n + 1) add_ff # for n >= 1",
  ],
  [
    "hyperkzg_open(n)",
    "3 MSM(n - 1) + sum(i, 1, log2(n) - 1, MSM(n/2^i)) + 14n mul_ff # for n a power of 2, n >= 2 and one core",
  ],
  ["dory_commit(n)", "sqrt(n) MSM(sqrt(n)) + msm_Gt(sqrt(n)) # for n a power of 4"],
  [
    "n = 1000; dory_commit(n)",
    "(N_1/2^N_2) MSM(2^N_2) + msm_Gt(N_1/2^N_2) # for N_1 = next_pow2(n) and N_2 = ceil(log2(N_1)/2)",
  ],
  [
    "groth16_prove(n)",
    "MSM(N - 1) + 2 MSM(n) + MSM(n - 1) + MSM_G2(n) + (7 + 12/log2(N)) FFT(N) # for N = next_pow2(n + 2) and n >= 1",
  ],
];

describe("a count", () => {
  test.each(EXAMPLES)("of %s is %s", async (formula, text) =>
    expect(await written(formula)).toBe(text),
  );

  test("is in all of the formula's variables, and has every line that is a cost", async () => {
    expect((await written(TWO_SCHEMES)).split("\n")).toEqual([
      "Ours_prove = 3 MSM(n) + bits FFT(n) + bits n add_G1",
      "Ours_verify = MSM(bits + 4) + msm_Gt(2)",
      "Ours_size = (48 bits + 96) bytes",
      "Baseline_prove = 4 MSM(bits n)",
      "Baseline_verify = MSM(2 bits n)",
    ]);
    expect((await counted(TWO_SCHEMES)).counts[1]).toMatchObject({
      latex: String.raw`\mathsf{MSM}(\mathit{bits} + 4) + \mathsf{msm}_{G_T}(2)`,
      holdsFor: "any bits",
    });
  });

  test("has the value of a variable that is set, unless that is the main one", async () => {
    expect(
      await written(TWO_SCHEMES, { names: ["Baseline_verify"], set: { bits: "8", n: "4" } }),
    ).toBe("Baseline_verify = MSM(16n)");
    expect(await written("k = 4; n = 2^k; fft(n)")).toBe("FFT(n)");
  });

  test("is of the lines that are named, which can be functions", async () => {
    const formula = "lost = batch_invert(n); twice(m) = 2 * fft(m); a = msm(n)";
    expect(await written(formula, { names: ["twice", "A", "kzg_commit"] })).toBe(
      "twice = 2 FFT(n)\nA = MSM(n)\nkzg_commit = MSM(n)",
    );
  });

  test("is of the query's own line, if that is asked for", async () =>
    expect(await written(TWO_SCHEMES, { names: [""], line: "Baseline_prove" })).toBe(
      "Baseline_prove = 4 MSM(bits n)",
    ));

  test("keeps apart what `on` moves, with the facts of its curve", async () => {
    const formula = "a = msm(n) + scalar_bits * add_G1; b = a + on(a, curve = BLS12-381)";
    const [{ text, latex }] = (await counted(formula, { names: ["b"] })).counts;
    expect(text).toBe(
      "MSM(n) + on(MSM(n), curve = bls12_381) + 254 add_G1 + 255 on(add_G1, curve = bls12_381)",
    );
    expect(latex).toContain(String.raw`\mathsf{MSM}^{\textrm{bls12\_381}}(n)`);
  });

  test("names a line's configuration once, if `on` has moved all of it", async () => {
    const [{ text, latex }] = (await counted("on(msm(n) + 2 fft(n), curve = bls12_381)")).counts;
    expect(text).toBe("on(MSM(n) + 2 FFT(n), curve = bls12_381)");
    expect(latex).toBe(String.raw`\mathsf{MSM}(n) + 2\,\mathsf{FFT}(n)\textrm{ on bls12\_381}`);
  });

  test.each(["on(msm(n), curve = bn254)", "fft(n) + on(msm(n), curve = bn254)"])(
    "the page's typesetter keeps the curve of %s whole",
    async (formula) => {
      const [{ latex }] = (await counted(formula, { curve: "bls12_381" })).counts;
      expect(temml.renderToString(latex)).toContain("bn254");
    },
  );

  const doubling = Array.from({ length: 40 }, (_, i) => `a = max(a, n + ${i}) * min(a, m)`);
  test.each([
    ["msm_G3(n)", "unknown_name"],
    ["msm(n) + n * mul_fff", "unknown_name"],
    ["msm(n) + n * product", "unknown_name"],
    ["msm(n) + 1 B", "units"],
    ["batch_invert(n)", "missing_operation"],
    [
      `n = 1; m = 1; a = 0 * n + m / 99; ${doubling.join(";").replaceAll(" * ", " + ")}; fft(m)`,
      "limit",
    ],
    [`a = 1; b = 1; c = 1; d = a + b + c; ${"d = d * d / 3; ".repeat(7)} mul_ff`, "limit"],
    ["f(m) = if m < 1 then pairing else f(m / 2) + f(m / 3) + f(m / 5); n = 3000; f(n)", "limit"],
  ])("of %s is refused", async (formula, kind) => {
    await expect(counted(formula)).rejects.toMatchObject({ refusal: { kind } });
  });
});

/** The calls of each operation at each size, on each curve. */
function callsOf({ terms, configuration }) {
  const calls = new Map();
  for (const { operation, size, arguments: others, on = configuration, count } of terms) {
    const key = [operation, size, others, on.curve].join();
    calls.set(key, (calls.get(key) ?? 0) + count);
  }
  return calls;
}

async function holds({ text }, price, values) {
  const [, name, base] = /^(\S+) a power of (\d)$/.exec(text) ?? [];
  if (name) return values[name] >= 1 && Number.isInteger(Math.log2(values[name]) / Math.log2(base));
  // The other conditions in words are about the configuration, which does not change.
  if (!/[<>=]/.test(text)) return true;
  return (await price(`if ${text} then 1 else 0`)).amount?.value === 1;
}

/**
 * Counts a formula at its variables' own values. Then it prices the count's text beside the formula,
 * at those and at the others where the count says that it holds, and returns how many those were.
 */
async function compared(body, own, others, machine = "many") {
  const assignments = Object.entries(own).map(([name, value]) => `${name} = ${value}\n`);
  const formula = assignments.join("") + body;
  const { configuration, counts } = await counted(formula, { machine, names: [""] });
  const [{ text, latex, definitions, conditions }] = counts;
  for (const one of [{ latex }, ...definitions, ...conditions])
    temml.renderToString(one.latex, { throwOnError: true });
  let agreed = 0;
  for (const values of [own, ...others]) {
    const set = Object.fromEntries(Object.entries(values).map(([name, x]) => [name, String(x)]));
    const ask = (source) =>
      estimator.estimate({ formula: source, set, cores: 1, ...configuration });
    const price = (line) => ask([...definitions.map((one) => one.text), line].join(";"));
    const context = `${body} as ${text} at ${JSON.stringify(values)}`;
    const expected = await ask(formula);
    const met = await Promise.all(conditions.map((one) => holds(one, price, values)));
    if (values === own) expect(met, context).not.toContain(false);
    if (expected.error || met.includes(false)) continue;

    const actual = await price(text);
    expect(actual.error?.message, context).toBeUndefined();
    const expectNear = (what, a = 0, b = 0, slack = 1e-6) =>
      expect(Math.abs(a - b), `${what} of ${context}`).toBeLessThan(slack * (Math.abs(b) + 1));
    const [found, wanted] = [callsOf(actual), callsOf(expected)];
    for (const key of new Set([...found.keys(), ...wanted.keys()]))
      expectNear(key, found.get(key), wanted.get(key));
    // Where the terms of a sum cancel, their order can change it by a rounding error, and its ceiling by 1.
    const slack = text.includes("ceil(sum(") ? 1e-3 : 1e-6;
    // A lower bound of a time is the lower end of its interval.
    if (expected.basis !== "at_least" || expected.terms.length === 0)
      expectNear("the value", actual.amount.value, expected.amount.value, slack);
    agreed++;
  }
  return agreed;
}

/** A recipe's example with a variable in place of each number, and the values of those. */
function inVariables(example) {
  const own = {};
  const body = example.replace(/\b\d[\d.e^]*/g, (digits) => {
    const [base, exponent = 1] = digits.split("^").map(Number);
    const name = "nuvwxyz"[Object.keys(own).length];
    own[name] = base ** exponent;
    return name;
  });
  return { body, own };
}

const RECIPES = (await estimator.definitions())
  .filter(({ file }) => file)
  .map(({ name, example }) => ({ name, ...inVariables(example) }));

describe("a count has the estimator's own calls wherever it says that it holds", () => {
  test.each(RECIPES)("for $name", async ({ body, own }) => {
    const others = Object.entries(own).flatMap(([name, value]) =>
      [0, 1, 2, 3, 4, 64, 1000, value / 16, value / 2, value - 1, value + 1, 2 * value, 4 * value]
        .filter(Number.isInteger)
        .map((other) => ({ ...own, [name]: other })),
    );
    for (const machine of ["few", "many"])
      expect(await compared(body, own, others, machine)).toBeGreaterThan(others.length > 0 ? 1 : 0);
    if (own.n >= 1024) await compared(body, { ...own, n: 1000 }, others);
  });

  const { cost } = fc.letrec((tie) => {
    const joined = (write, ...parts) => fc.tuple(...parts).map((all) => write(...all));
    const [number, time] = [tie("number"), tie("cost")];
    const size = fc.oneof(
      fc.constantFrom("n", "m", "i", "2n", "n + m"),
      number.map((x) => `ceil(${x})`),
    );
    const sign = fc.constantFrom("<", "<=", "==", "!=", ">", ">=");
    const choice = (branch) =>
      joined(
        (a, is, b, x, y) => `(if ${a} ${is} ${b} then ${x} else ${y})`,
        number,
        sign,
        number,
        branch,
        branch,
      );
    const sum = (term) =>
      joined(
        (last, x) => `sum(i, 1, ${last}, ${x})`,
        fc.constantFrom("2", "6", "m", "i", "log2(n)"),
        term,
      );
    return {
      number: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(
          "n",
          "m",
          "i",
          "1",
          "2",
          "3",
          "0.5",
          "16",
          "2^i",
          "3^m",
          "n / 2^i",
          "cores",
        ),
        joined((a, by, b) => `((${a}) ${by} (${b}))`, number, fc.constantFrom(..."+-*/"), number),
        joined(
          (f, x) => `${f}(${x})`,
          fc.constantFrom(
            "log2",
            "sqrt",
            "ceil",
            "floor",
            "next_pow2",
            "abs",
            "variables_of",
            "square_rows",
          ),
          number,
        ),
        joined((f, a, b) => `${f}(${a}, ${b})`, fc.constantFrom("min", "max"), number, number),
        joined((x, exponent) => `(${x})^${exponent}`, number, fc.constantFrom(2, 3, -1)),
        choice(number),
        sum(number),
      ),
      cost: fc.oneof(
        { maxDepth: 3 },
        joined(
          (f, x) => `${f}(${x})`,
          fc.constantFrom("msm", "fft", "mul_ff", "kzg_open", "hyrax_commit", "twice"),
          size,
        ),
        fc.constantFrom("pairing", "3 ms", "earlier"),
        joined((x, t) => `(${x}) * ${t}`, number, time),
        joined((a, b) => `(${a} + ${b})`, time, time),
        joined((a, b) => `prefer(${a} + sum(j, 1, m - 1, batch_invert(j)), ${b})`, time, time),
        time.map((t) => `on(${t}, curve = bls12_381)`),
        choice(time),
        sum(time),
      ),
    };
  });

  test("for random formulas", async () => {
    const values = fc.record({
      n: fc.constantFrom(0, 1, 2, 5, 16, 100, 512, 4096),
      m: fc.constantFrom(0, 1, 2, 3, 8),
      i: fc.constantFrom(1, 4),
    });
    let agreed = 0;
    const several = fc.array(values, { minLength: 6, maxLength: 6 });
    const property = fc.asyncProperty(cost, several, async (line, [own, ...others]) => {
      const body = `twice(x) = 2 * msm(x + m); earlier = scalar_bits * fft(n); ${line}`;
      const set = Object.fromEntries(Object.entries(own).map(([name, x]) => [name, String(x)]));
      fc.pre(!(await estimator.estimate({ formula: body, set, machine: "many", cores: 1 })).error);
      agreed += await compared(body, own, others);
    });
    await fc.assert(property, { numRuns: 300 });
    expect(agreed).toBeGreaterThan(900);
  }, 120_000);
});

test.skipIf(!HAS_LATEX)(
  needsLatex("the counts compile"),
  async () => {
    const formulas = [
      ...EXAMPLES.map(([formula]) => formula),
      ...RECIPES.map(({ body, own }) => [body, own]).map(([body, own]) =>
        [...Object.entries(own).map(([name, value]) => `${name} = ${value}`), body].join(";"),
      ),
      "λ = 2; x_1 = 3; ell = 4; n' = 5; число = 6; a_b_c = 7; fft(λ x_1^2 ell n'^2 число a_b_c)",
      "on(msm(n), curve = bls12_381, threads = 1)",
    ];
    const parts = [];
    for (const formula of formulas) parts.push(countsLatex((await counted(formula)).counts));
    expect(latexErrors(...parts)).toEqual([]);
  },
  60_000,
);
