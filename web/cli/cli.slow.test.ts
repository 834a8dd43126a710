import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { describe, expect, onTestFinished, test } from "vitest";
import { COMMAND, zkgauge } from "../../test-support/command.ts";
import { record, scratch, series, toySeries } from "../../test-support/fixtures.ts";
import { WRITERS } from "../../test-support/logs.ts";

function file(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}
const toy = () => ["--data", file("toy.json", record("toybox", toySeries()))];

describe("estimate", () => {
  test("--json has the public fields", () => {
    const result = zkgauge([
      "estimate",
      "2*msm_G1(n)+fft(2n)",
      "--set",
      "n=2^10",
      "--curve",
      "BN128",
      "--json",
      ...toy(),
    ]);
    const { ns, low_ns, high_ns, basis, terms, warnings } = result.json();
    expect([result.status, ns, basis, terms.length, warnings]).toEqual([
      0,
      2 * 2_024_000 + 225_280,
      "measured",
      2,
      [expect.stringContaining("your own measurements")],
    ]);
    expect(low_ns < ns && ns < high_ns).toBe(true);
  });

  test("works on the built dataset with no options", () => {
    expect(zkgauge(["estimate", "-"], { input: "\ufeffmsm_G1(2^10)\r\n" })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Total +[\d.]+ [µm]s/),
    });
  });

  test("bad input is status 1, with its place; bad usage is status 2", () => {
    const json = zkgauge(["estimate", "fft(8) + * 2", "--json"]);
    expect([json.status, json.json().error.span]).toEqual([1, { start: 9, end: 10 }]);
    expect(zkgauge(["estimate", "fft(8) + fftt(2)"])).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("  fft(8) + fftt(2)\n           ^^^^"),
    });
    expect(
      zkgauge(["estimate", "fft(8)", "--curve", "bn245", "--json"]).json().error.message,
    ).toContain("Did you mean bn254?");
    for (const args of [
      [],
      ["estimate"],
      ["estimate", "1", "--method", "guess"],
      ["estimate", "1", "--set", "n"],
      ["serve", "--port", "x"],
      ["nothing"],
    ]) {
      expect(zkgauge(args).status, args.join(" ")).toBe(2);
    }
  });

  test("--batch answers every line in order, errors included", () => {
    const lines = [
      '{"formula":"mul_ff","id":7}',
      "{oops",
      "",
      '{"formula":"msm_Gt(2)"}',
      "null",
      '{"formula":"fft(3)","method":"paper","curve":null}',
    ];
    const { status, stdout } = zkgauge([
      "estimate",
      "--batch",
      file("batch.jsonl", lines.join("\r\n")),
      ...toy(),
    ]);
    const answers = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(status).toBe(0);
    expect(answers.map(({ ns, error }) => ns ?? error.message)).toEqual([
      20,
      "Line 2 is not valid JSON.",
      expect.stringContaining("msm_Gt was not measured"),
      'Line 5 has no "formula".',
      50,
    ]);
  });
});

test("list --json", () => {
  expect(zkgauge(["list", "--json", ...toy()]).json()).toContainEqual(
    expect.objectContaining({
      curve: "bn254",
      library: "toy",
      machine: "toybox",
      operations: expect.arrayContaining(["fft"]),
    }),
  );
});

describe("sweeps, comparisons and exports", () => {
  const curves = () => [
    "--data",
    file(
      "three.json",
      record(
        "toybox",
        ["bn254", "bls12_381", "pallas"].map((curve, i) =>
          series("mul_ff", 30 - 10 * i, { curve }),
        ),
      ),
    ),
  ];

  test("a LaTeX table of a formula in n on three curves", () => {
    const { stdout } = zkgauge([
      "sweep",
      "n*mul_ff",
      "--from",
      "2^8",
      "--to",
      "2^9",
      "--across",
      "curve",
      "--format",
      "latex",
      ...curves(),
    ]);
    expect(stdout).toContain(String.raw`n & BLS12-381 & BN254 & Pallas \\`);
    expect(stdout).toContain(String.raw`$2^{8}$ & 5.12 $\mu$s & 7.68 $\mu$s & 2.56 $\mu$s \\`);
  });

  test("CSV, SVG and BibTeX", () => {
    const as = (format) =>
      zkgauge(["sweep", "n*mul_ff", "--from", "1", "--to", "4", "--format", format, ...toy()])
        .stdout;
    expect(csvParse(as("csv")).map(({ at, value, unit }) => [at, value, unit].join())).toEqual([
      "1,20,ns",
      "2,40,ns",
      "4,80,ns",
    ]);
    expect(as("svg")).toMatch(/^<svg .*<path .*<\/svg>\n$/);
    expect(as("pgfplots")).toContain("coordinates {(1,20) (2,40) (4,80)}");
    expect(as("bibtex")).toMatch(/^@misc\{zkgauge-[0-9a-f]{12},/);
  });

  test("compare, largest and crossover", () => {
    expect(
      zkgauge(["compare", "mul_ff", "--json", ...curves()])
        .json()
        .ranked.map(({ configuration }) => configuration.curve),
    ).toEqual(["pallas", "bls12_381", "bn254"]);
    expect(zkgauge(["largest", "n*pairing", "--within", "2s", ...toy()]).stdout).toContain(
      "The largest n within 2.00 s is 2,000",
    );
    expect(zkgauge(["crossover", "n*mul_G1", "pairing + n*add_G1", ...toy()]).stdout).toContain(
      "overtakes n*mul_G1 at n = 21",
    );
  });
});

describe("ingest", () => {
  const log = () =>
    file(
      "bench.txt",
      WRITERS.criterion([
        { name: "commit/10", ns: 3e6 },
        { name: "fft/1024", ns: 5e4 },
        { name: "=cmd|x", ns: 7 },
      ]),
    );
  const naming = ["--machine", "My laptop", "--library", "mine", "--curve", "bn254"];

  test("--json has every benchmark, mapped or not; --csv keeps names inert", () => {
    expect(zkgauge(["ingest", log(), "--json"]).json()).toMatchObject({
      format: "criterion",
      entries: [
        { name: "commit/10", ns: 3e6 },
        { name: "fft/1024", ns: 5e4 },
        { name: "=cmd|x", ns: 7 },
      ],
    });
    expect(zkgauge(["ingest", log(), "--csv"]).stdout).toContain("\n'=cmd|x,7");
  });

  test.each(["record.json", "folder"])("a log written to %s is a valid machine", (name) => {
    const out = join(scratch(), name);
    expect(
      zkgauge(["ingest", log(), ...naming, "--map", "commit/{n}=msm_G1(2^n)", "--out", out]).stdout,
    ).toContain("3 benchmarks, 1 left out");
    expect(zkgauge(["validate", out]).status).toBe(0);
    expect(
      zkgauge([
        "estimate",
        "msm_G1(1024) + fft(1024)",
        "--machine",
        "my laptop",
        "--data",
        out,
        "--json",
      ]).json().ns,
    ).toBe(3.05e6);
  });

  test("--data takes a log as it is", () => {
    expect(
      zkgauge(["estimate", "fft(1024)", "--curve", "bn254", "--data", log(), "--json"]).json(),
    ).toMatchObject({ ns: 5e4, configuration: { machine: "bench" } });
  });

  test("a refusal writes nothing, and replaces nothing", () => {
    const [out, kept] = [join(scratch(), "new/record.json"), file("kept.json", "kept")];
    for (const target of [out, kept]) {
      expect(
        zkgauge([
          "ingest",
          log(),
          file("t.csv", "op,size,time\nfft,4,1"),
          ...naming,
          "--out",
          target,
        ]),
      ).toMatchObject({ status: 1, stderr: expect.stringContaining("line 2") });
    }
    expect([existsSync(out), readFileSync(kept, "utf8"), readdirSync(join(kept, ".."))]).toEqual([
      false,
      "kept",
      ["kept.json"],
    ]);
    const summary = file("zkalc.json", { fft: { range: [4], results: [9] } });
    expect(zkgauge(["ingest", summary, ...naming, "--out", summary]).stderr).toContain(
      "is one of the logs",
    );
  });

  test("a missing file and one over the limit are named", () => {
    const huge = file("huge.txt", "");
    truncateSync(huge, 201e6);
    expect(zkgauge(["ingest", huge, "--json"]).json().error.message).toContain(
      "over the limit of 200 MB",
    );
    expect(zkgauge(["ingest", "absent.txt"])).toMatchObject({
      status: 1,
      stderr: "zkgauge: absent.txt: there is no such file or folder.\n",
    });
  });
});

test("validate lists problems by file", () => {
  const doubtful = file(
    "doubtful.json",
    record("box", [series("pairing", 5), series("mul_G1", 50)]),
  );
  const { status, stdout } = zkgauge([
    "validate",
    file("zero.json", record("box", [series("mul_ff", 0)])),
    file("recipe.zkg", "f(n) = +"),
    doubtful,
  ]);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /zero.json: series\[0\].points\[0\]: .*\n.*recipe.zkg: Expected.*\n.*doubtful: .*\n1 of 3 files valid/,
  );
  expect([
    zkgauge(["validate", doubtful]).status,
    zkgauge(["validate", "--strict", doubtful]).status,
  ]).toEqual([0, 1]);
});

test("serve prints its address, isolates its pages, and serves nothing outside the site", async () => {
  const server = spawn(process.execPath, [COMMAND, "serve", "--port", "0"]);
  onTestFinished(() => server.kill());
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(
    String(await once(server.stdout, "data")),
  );
  const page = await fetch(`${url}run?max=9`);
  expect([
    page.url,
    page.headers.get("cross-origin-embedder-policy"),
    page.headers.get("cross-origin-opener-policy"),
  ]).toEqual([`${url}run/?max=9`, "require-corp", "same-origin"]);
  expect((await (await fetch(`${url}data/record.schema.json`)).json()).required).toContain(
    "format",
  );
  for (const path of ["..%2f..%2fpackage.json", "%E0%A4%A", "absent/"])
    expect((await fetch(url + path)).status).toBe(404);
  expect(zkgauge(["serve", "--port", port])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("it is in use"),
  });
});
