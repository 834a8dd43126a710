import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { zkgauge } from "../../test-support/command.ts";
import { record, scratch, toySeries } from "../../test-support/fixtures.ts";

const DEFINITIONS = "# Two schemes\nsmall = fft(n)\nlarge = msm_G1(n)\ntwice(m) = 2 * msm_G1(m)\n";

function run(args, definitions = DEFINITIONS) {
  const cwd = scratch();
  writeFileSync(join(cwd, "paper.zkg"), definitions);
  writeFileSync(join(cwd, "box.json"), JSON.stringify(record("box", toySeries())));
  return zkgauge([...args.split(" "), "--data", "box.json"], { cwd });
}

test("sweep --lines has a column for each, and marks the best", () => {
  const flags = "sweep paper.zkg --lines small,large,twice --from 16 --to 32";
  expect(run(`${flags} --points 2`).stdout).toMatch(
    /n +small +large +twice\n16 +\* 640 ns +1\.02 ms +2\.03 ms\n32 /,
  );
  expect(
    run(`${flags} --json`)
      .json()
      .sweeps.map(({ name, amounts }) => [name, amounts[0].value]),
  ).toEqual([
    ["small", 640],
    ["large", 1_016_000],
    ["twice", 2_032_000],
  ]);
});

test("against configurations, it prices the formula as it is", () => {
  expect(run("sweep paper.zkg --lines small,large --across curve --set n=16").stdout).toMatch(
    /BN254, toy, box +\* 640 ns +1\.02 ms/,
  );
});

test.each([
  ["as it is", DEFINITIONS],
  ["from Notepad", `\ufeff${DEFINITIONS.replaceAll("\n", "\r\n")}`],
  ["from PowerShell", Buffer.from(`\ufeff${DEFINITIONS}`, "utf16le")],
])("definitions %s go before the formula", (_, file) => {
  expect(run("estimate twice(8) --file paper.zkg --set n=16 --json", file).json().ns).toBe(
    2_016_000,
  );
});

test("count gives text, and LaTeX", () => {
  expect(run("count 2*msm_G1(n)+3*fft(2n)").stdout).toBe("2 MSM(n) + 3 FFT(2n)\n");
  expect(run("count a=fft(n);b=m*32B --line b").stdout).toBe("b = 32m bytes\n");
  expect(JSON.parse(run("count fft(k) --variable k --format json").stdout)).toMatchObject({
    configuration: { curve: "bn254" },
    variable: "k",
    counts: [{ name: "", text: "FFT(k)", latex: String.raw`\mathsf{FFT}(k)`, holdsFor: "any k" }],
  });
  expect(run("count paper.zkg --lines twice --format latex").stdout).toContain(
    String.raw`twice: $2\,\mathsf{MSM}(n)$`,
  );
});

test.each([
  ["sweep paper.zkg --lines small,lage", 1, /`lage` is not defined. Did you mean `large`/],
  ["sweep paper.zkg --lines small,,large", 2, /names with commas/],
  ["sweep paper.zkg --lines small,large --stack", 1, /SCHEME_FIGURE/],
  ["estimate gone.zkg", 1, /gone.zkg: there is no such file/],
  ["count 32", 1, /nothing to count/],
])("%s is refused", (args, status, message) => {
  expect(run(args)).toMatchObject({ status, stderr: expect.stringMatching(message) });
});
