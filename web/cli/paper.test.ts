// What an author does with the command, on the project's own measurements.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inRoot } from "../../scripts/tools/paths.ts";
import { zkgauge } from "../../test-support/command.ts";
import { record, scratch, toySeries } from "../../test-support/fixtures.ts";
import { compiled, HAS_PGFPLOTS } from "../../test-support/latex.ts";

const TWO_CURVES = `# An invented paper: a pairing-based scheme on BLS12-381, against a baseline that runs on Curve25519.
n = 1023
bits = 32
Ours_prove = 3*msm_G1(n) + bits*fft(n) + bits*n*add_G1
Ours_verify = msm_G1(bits + 4) + msm_Gt(2)
Baseline_prove = on(4*msm_G1(bits*n), curve = curve25519, library = curve25519-dalek)
Baseline_verify = on(msm_G1(2*bits*n), curve = curve25519, library = curve25519-dalek)
`;
const MACHINE = "--machine amd_epyc_genoa_2_vcpu";
const TABLE = `sweep paper.zkg --curve bls12-381 ${MACHINE} --stack --sizes 63,255,2047`;

function desk() {
  const cwd = scratch();
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  write("paper.zkg", TWO_CURVES);
  return { write, run: (args, ...more) => zkgauge([...args.split(" "), ...more], { cwd }) };
}

test("a baseline on another curve has that curve's times, at the listed sizes", () => {
  const { run } = desk();
  const { values, sweeps } = run(`${TABLE} --json`).json();
  const alone = run(`estimate 4*msm_G1(32*255) --library dalek ${MACHINE} --json`).json();
  expect(values).toEqual([63, 255, 2047]);
  expect(sweeps.find(({ name }) => name === "Baseline_prove").amounts[1]).toEqual(alone.amount);
});

test.skipIf(!HAS_PGFPLOTS)(
  `its table and its figure compile${HAS_PGFPLOTS ? "" : " (skipped: pdflatex or pgfplots is not installed)"}`,
  () => {
    const { run } = desk();
    const [table, figure] = ["latex", "pgfplots"].map(
      (as) => run(`${TABLE} --format ${as}`).stdout,
    );
    expect(table.match(/\\begin\{table\}|Curve25519|& (63|255|2047) &/g)).toHaveLength(8);
    expect(figure.match(/\\begin\{axis\}/g)).toHaveLength(1);
    expect(figure).toContain("Baseline verify (Curve25519");
    const { status, stdout } = compiled("booktabs,pgfplots", [table, figure]);
    expect([status, stdout.match(/^(!|Overfull).*/gm)]).toEqual([0, null]);
  },
  60_000,
);

test("a snapshot gives its table and its estimate again, with no flags", () => {
  const { run, write } = desk();
  write("kept.json", run(`${TABLE} --format snapshot`).stdout);
  expect(run("sweep kept.json --stack").stdout).toBe(run(TABLE).stdout);
  const { results } = run(`estimate paper.zkg --curve bls12-381 ${MACHINE} --json`).json();
  for (const asked of ["kept.json", "--data kept.json", "paper.zkg --data kept.json"])
    expect(run(`estimate ${asked} --json`).json().results).toEqual(results);
  expect(run("validate kept.json").status).toBe(0);
  expect(run("estimate pairing --data kept.json").stderr).toMatch(/pairing was not measured/);
  expect(run("estimate kept.json --data paper.zkg").stderr).toMatch(/no other data can be added/);
});

test("a snapshot of a log's figures needs the log no more", () => {
  const { run, write } = desk();
  write("box.json", JSON.stringify(record("box", toySeries())));
  write("kept.json", run("compare fft(16) --data box.json --format snapshot").stdout);
  write("box.json", "");
  expect(run("estimate kept.json --json").json().ns).toBe(640);
});

test("the site's dataset.json is a dataset, with its version", () => {
  const { run, write } = desk();
  const dataset = readFileSync(inRoot("dist/site/data/dataset.json"), "utf8");
  write("dataset.json", dataset);
  const ask = (...more) => run("estimate msm_G1(2^23) --json", ...more).json();
  expect(ask("--data", "dataset.json")).toEqual(ask());
});

test("a file's settings choose its configuration, and flags override them", () => {
  const { run, write } = desk();
  write("saved.zkg", "#: curve bls12_381\n#: library arkworks\na = mul_G1\nb = pairing\n");
  const ask = (flags) => run(`estimate saved.zkg --json ${flags}`).json();
  expect(ask("--line a")).toMatchObject({
    line: "a",
    configuration: { curve: "bls12_381", library: "arkworks" },
  });
  expect(ask("--library gnark").configuration.library).toBe("gnark_crypto");
});

test("--given is repeatable, and --across cores has a column for each count", () => {
  const { run } = desk();
  const given = ["--given", "pairing = 486 us", "--given", "mul_G1 = 50 us"];
  expect(run("estimate pairing+mul_G1 --json", ...given).json().ns).toBe(536_000);
  const { sweeps } = run("sweep msm_G1(n) --across cores --sizes 2^16 --json").json();
  const times = sweeps.map(({ amounts: [{ value }] }) => value);
  expect([sweeps[3].name, times[3] < times[0] / 3]).toEqual(["8 cores", true]);
});
