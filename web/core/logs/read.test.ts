import { readFileSync } from "node:fs";
import { csvParse } from "d3-dsv";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fileOf } from "../../../test-support/fixtures.ts";
import { KEEPINGS, WRITERS } from "../../../test-support/logs.ts";
import { HAS_SHARED, needsShared, SHARED } from "../../../test-support/shared.ts";
import { InputError } from "../base/errors.ts";
import { MAX_BYTES } from "./parsing/limits.ts";
import { readLog } from "./read.ts";

const read = (content, options = {}) => readLog([fileOf(content)], options);
const times = async (content, options = {}) =>
  (await read(content, options)).entries.map(({ name, ns }) => [name, ns]);
const runs = async (content) => (await read(content)).entries.map(({ run, ns }) => [run, ns]);

function isRefusal(error) {
  expect(error).toBeInstanceOf(InputError);
}

const benchmarks = fc.uniqueArray(
  fc.record({
    name: fc.stringMatching(/^Benchmark[A-Z][a-z_]{0,20}(\/[a-z=]{1,9}[0-9]{0,5})?$/),
    // Five digits, which every format prints exactly.
    ns: fc
      .tuple(fc.integer({ min: 10_000, max: 99_999 }), fc.integer({ min: -2, max: 6 }))
      .map(([digits, power]) => Number(`${digits}e${power}`)),
  }),
  { selector: ({ name }) => name, minLength: 1, maxLength: 6 },
);

describe.each(Object.keys(WRITERS))("%s", (format) => {
  test.each(Object.keys(KEEPINGS))("reads every time, and nothing else: %s", (keeping) =>
    fc.assert(
      fc.asyncProperty(benchmarks, async (all) => {
        const log = await read(KEEPINGS[keeping](WRITERS[format](all)));
        const prose = keeping === "Markdown" ? [expect.stringContaining("It took 12 ms")] : [];
        expect([log.format, log.skipped]).toEqual([format, prose]);
        expect(log.entries.map(({ name, ns }) => ({ name, ns }))).toEqual(all);
      }),
      { numRuns: 15 },
    ),
  );

  test("gives true times or a refusal when it is cut short", () =>
    fc.assert(
      fc.asyncProperty(benchmarks, fc.nat(), async (all, cut) => {
        const text = WRITERS[format](all);
        // A table cut inside its last number is a valid table.
        const end =
          format === "table" ? text.lastIndexOf("\n", cut % text.length) : cut % text.length;
        const log = await read(text.slice(0, Math.max(end, 0))).catch(isRefusal);
        for (const { name, ns } of log?.entries ?? []) expect(all).toContainEqual({ name, ns });
      }),
    ));
});

test("any bytes give a refusal or finite times above zero", () => {
  const damaged = fc
    .tuple(benchmarks, fc.constantFrom(...Object.values(WRITERS)), fc.nat(), fc.string())
    .map(([all, write, at, noise]) => {
      const text = write(all);
      return (
        text.slice(0, at % text.length) + noise + text.slice((at % text.length) + noise.length)
      );
    });
  return fc.assert(
    fc.asyncProperty(fc.oneof(fc.uint8Array(), fc.json(), damaged), async (content) => {
      const log = await read(content).catch(isRefusal);
      for (const { ns } of log?.entries ?? []) expect(ns > 0 && Number.isFinite(ns)).toBe(true);
    }),
    { numRuns: 2000 },
  );
});

describe("runs", () => {
  test("Go's -count is one benchmark, at its median", async () => {
    const [entry, other] = (
      await read("BenchmarkA-8 1 10 ns/op\nBenchmarkA-8 1 90 ns/op\nBenchmarkA-8 1 20 ns/op\n")
    ).entries;
    expect([entry.ns, entry.samples, entry.threads, other]).toEqual([
      20,
      [10, 90, 20],
      8,
      undefined,
    ]);
  });

  test("two processors are not pooled", async () => {
    expect(
      await runs("cpu: Slow\nBenchmarkA-8 1 90 ns/op\ncpu: Fast\nBenchmarkA-8 1 10 ns/op\n"),
    ).toEqual([
      ["Slow", 90],
      ["Fast", 10],
    ]);
  });

  test("headings divide runs only where they share a benchmark", async () => {
    const under = (second) => `## One\nBenchmarkA-8 1 90 ns/op\n## Two\n${second} 1 10 ns/op\n`;
    expect(await runs(under("BenchmarkA-16"))).toEqual([
      ["One", 90],
      ["Two", 10],
    ]);
    expect(await runs(under("BenchmarkB-8"))).toEqual([
      [undefined, 90],
      [undefined, 10],
    ]);
  });

  test("a log that was appended to has two runs", async () => {
    const once = (ns) => WRITERS.criterion([{ name: "fft/64", ns }]);
    expect(await runs(once(100) + once(200))).toEqual([
      ["run 1", 100],
      ["run 2", 200],
    ]);
  });

  test("each of critcmp's baselines is a run, also where one lacks a row", async () => {
    const text = [
      "group    after                          before",
      "-----    -----                          ------",
      "a        1.00     2.0±0.10ms  ? ?/sec   1.50     3.0±0.10ms  ? ?/sec",
      "b                                       1.00     5.0±0.10µs  ? ?/sec",
    ].join("\n");
    expect(await runs(text)).toEqual([
      ["after", 2e6],
      ["before", 3e6],
      ["before", 5e3],
    ]);
  });
});

describe("benchstat's files are runs", () => {
  test("also where one lacks a row", async () => {
    const text = [
      "        │   old.txt   │               new.txt               │",
      "        │   sec/op    │   sec/op     vs base                │",
      "A-8       1.718µ ± 1%   1.423µ ± 1%  -17.20% (p=0.000 n=10)",
      "B-8                     3.070m ± ∞ ¹",
      "geomean   2.295µ        2.090µ        -8.94%",
    ];
    expect(await runs(text.join("\n"))).toEqual([
      ["old.txt", 1718],
      ["new.txt", 1423],
      ["new.txt", 3.07e6],
    ]);
  });

  test("and in the older layout", async () => {
    const text = [
      "name  old time/op  new time/op  delta",
      "A-8   1.72µs ± 1%  1.42µs ± 1%  -17.20%  (p=0.000 n=10+10)",
      "",
      "name  old alloc/op  new alloc/op  delta",
      "A-8   12.0 ± 0%     10.0 ± 0%     ~",
    ];
    expect(await runs(text.join("\n"))).toEqual([
      ["old", 1720],
      ["new", 1420],
    ]);
  });
});

describe("single formats", () => {
  test("rates, from Benchmark.js, benny and a quick Vitest benchmark", async () => {
    const vitest =
      "  name hz min max mean p75 p99 p995 p999 rme samples\n · c 25,000,000.00 0.0000 0.1 0.0000 0 0 0 0 ±0.5% 9";
    const text = `a x 1,250 ops/sec ±0.52% (90 runs sampled)\n  b:\n    2 000 ops/s, ±1.1%\n${vitest}`;
    expect(await times(text)).toEqual([
      ["a", 8e5],
      ["b", 5e5],
      ["c", 40],
    ]);
  });

  const estimates = (slope, mean) =>
    JSON.stringify({
      mean: { point_estimate: mean },
      slope: slope && { point_estimate: slope },
      std_dev: { point_estimate: 1 },
    });
  const ratios = JSON.stringify({
    mean: { point_estimate: 0.02 },
    median: { point_estimate: 0.01 },
  });

  test("a criterion folder gives each benchmark's latest run", async () => {
    const files = {
      "fft/2_10/new/estimates.json": estimates(500, 510),
      "fft/2_10/new/benchmark.json": '{"full_id":"fft/2^10"}',
      "fft/2_10/new/sample.json": '{"iters":[1,2],"times":[490,1040]}',
      "fft/2_10/base/estimates.json": estimates(900, 900),
      "fft/2_10/change/estimates.json": ratios,
      "msm/new/estimates.json": estimates(null, 7000),
      "report/index.html": "<html>",
    };
    const { entries } = await readLog(
      Object.entries(files).map(([path, text]) => fileOf(text, `target/criterion/${path}`)),
    );
    expect(entries).toMatchObject([
      { name: "fft/2^10", ns: 500, samples: [490, 520] },
      { name: "msm", ns: 7000 },
    ]);
  });

  test("criterion's change/estimates.json is refused wherever it is", async () => {
    await expect(read(ratios)).rejects.toThrow(/ratios/);
    expect(await times(estimates(500, 510))).toEqual([["log.txt", 500]]);
  });

  test("criterion's picoseconds, and progress that ran into the result", async () => {
    expect(
      await times("Benchmarking add: Analyzingadd   time:   [310.00 ps 323.90 ps 330.00 ps]"),
    ).toEqual([["add", 0.3239]]);
  });

  test("divan's names are paths, and its minutes are minutes", async () => {
    const text =
      "suite    fastest │ slowest │ median │ mean\n├─ a             │         │        │\n│  ╰─ 8  1 ms    │ 3 ms    │ 2 ms   │ 2 ms\n╰─ b             │         │        │\n   ╰─ 8  1 m     │ 3 m     │ 1.5 m  │ 2 m\n";
    expect(await times(text)).toEqual([
      ["suite/a/8", 2e6],
      ["suite/b/8", 9e10],
    ]);
  });

  test("output between a Go benchmark's name and its result", async () => {
    expect(
      await times("BenchmarkProve-8   \t12:00 DBG solver done\n   3\t 1,234,567 ns/op\n"),
    ).toEqual([["BenchmarkProve-8", 1234567]]);
  });

  test("GNU time names its clocks, and a failed command has none", async () => {
    const log = (status) =>
      `\tCommand being timed: "prove 16"\n\tUser time (seconds): 7200.50\n\tSystem time (seconds): 0.00\n\tElapsed (wall clock) time (h:mm:ss or m:ss): 1:02:03\n\tExit status: ${status}\n`;
    expect(await times(log(0))).toEqual([
      ["prove 16 (wall)", 3723e9],
      ["prove 16 (user)", 7200.5e9],
    ]);
    await expect(read(log(137))).rejects.toThrow(/line 5: prove 16 failed/);
    await expect(read(`Command terminated by signal 9\n${log(0)}`)).rejects.toThrow(/failed/);
  });

  test("tinybench 3 has its times under latency", async () => {
    expect(
      await times('[{"name":"a","result":{"latency":{"mean":2},"throughput":{"mean":500}}}]'),
    ).toEqual([["a", 2e6]]);
  });

  test("Google Benchmark's repetitions give their median, and an error no time", async () => {
    const row = (name, real_time, more = {}) => ({
      name,
      run_type: "iteration",
      real_time,
      time_unit: "ms",
      ...more,
    });
    const log = await read(
      JSON.stringify({
        benchmarks: [row("a", 1), row("a", 9), row("a", 2), row("b", 4, { error_occurred: true })],
      }),
    );
    expect([log.entries, log.skipped]).toMatchObject([
      [{ name: "a", ns: 2e6 }],
      [expect.stringContaining("b failed")],
    ]);
  });

  test.each(["tinybench", "vitest", "google-benchmark", "cargo-criterion", "hyperfine"])(
    "a result of %s that has no name is listed as skipped",
    async (format) => {
      for (const name of ["", null]) {
        const log = await read(
          WRITERS[format]([
            { name: "a", ns: 5 },
            { name: "?", ns: 7 },
          ]).replace(/"\?\w*"/g, JSON.stringify(name)),
        );
        expect(log.entries.map(({ name }) => name)).toEqual(["a"]);
        expect(log.skipped.join()).toMatch(/has no (name|command)/);
      }
    },
  );

  test("zkalc's JSON", async () => {
    expect(await times('{"fft":{"range":[4,8],"results":[100,250]}}')).toEqual([
      ["fft/4", 100],
      ["fft/8", 250],
    ]);
  });

  test("a zk-Harness CSV: units, sizes, repeats, and what was not measured", async () => {
    const row = (framework, input, phase, time) =>
      `${framework},circuit,groth16,bn128,exponentiate,input/${input}.json,${phase},9,1,2,4096,${time},192,1`;
    const text = [
      "framework,category,backend,curve,circuit,input,operation,nbConstraints,nbSecret,nbPublic,ram,time,proofSize,count",
      ...[100, 900, 200].map((time) => row("gnark", "exponentiate_2/input_10", "prove", time)),
      row("bellman", "exponentiate/input_10", "prove", 7),
      row("circom/snarkjs", "exponentiate/input_10", "verify", 700000),
      row("circom/rapidsnark", "exponentiate/input_10", "prove", 0),
    ].join("\n");
    expect((await read(text)).provers).toMatchObject([
      {
        framework: "gnark",
        curve: "bn254",
        size: 1024,
        proof_bytes: 192,
        phases: [{ time: 2e5, peak_memory_bytes: 4096 }],
      },
      { framework: "bellman", size: 10, phases: [{ time: 7e6 }] },
      { framework: "snarkjs", phases: [{ name: "verify", time: 7e8 }] },
      { framework: "rapidsnark", proof_bytes: 192, phases: [{ time: undefined }] },
    ]);
  });

  const harnessRuns = async (...rows) =>
    read(
      [
        "framework,backend,curve,circuit,input,operation,ram,time,proofSize",
        ...rows.map((row) => `bellman,groth16,bls12_381,exponentiate,exponentiate/${row}`),
      ].join("\n"),
    );

  test("a zk-Harness run without a proving time has not failed, and keeps its other figures", async () => {
    const log = await harnessRuns(
      "input_10,prove,4096,0,192",
      "input_10,verify,2048,3,",
      "input_100,prove,,,",
    );
    expect(log.provers).toHaveLength(1);
    expect(log.provers[0].failure).toBeUndefined();
    expect(log.provers[0]).toMatchObject({
      proof_bytes: 192,
      phases: [{ peak_memory_bytes: 4096 }, { name: "verify", time: 3e6 }],
    });
    expect(log.skipped).toEqual([expect.stringContaining("100: its rows have no figures")]);
  });

  test("a zk-Harness proof has a whole number of bytes", async () => {
    const { provers } = await harnessRuns("input_10,prove,1,5,804", "input_10,prove,1,5,805");
    expect(provers[0].proof_bytes).toBe(805);
  });
});

describe("tables", () => {
  test.each([
    ["commas", "operation,size,time_ms\nmsm_G1,1024,1.5\nfft,65536,1234.5"],
    [
      "semicolons and decimal commas",
      "Operation;Size;Time [ms]\nmsm_G1;1.024;1,5\nfft;65.536;1.234,5",
    ],
    [
      "a title and empty rows",
      "Our results,,\n,,\nOperation,Size,Time (ms)\n,,\nmsm_G1,1024,1.5\nfft,65536,1234.5\nMeasured in May,,",
    ],
    ["quoted thousands", 'operation,size,time (ms)\nmsm_G1,"1,024",1.5\nfft,"65,536","1,234.5"'],
    ["tabs, and units in the cells", "op\tn\ttime\nmsm_G1\t2^10\t1500 µs\nfft\t2¹⁶\t1.2345s"],
    ["a column of units", "time,unit,size,operation\n1.5,ms,1024,msm_G1\n1234500,us,65536,fft"],
    [
      "Markdown",
      "| Benchmark | k | Median (ms) | ops/s |\n|---|--:|--:|--:|\n| `msm_G1` | 10 | 1.5 | 666 |\n| fft | 16 | 1 234.5 | 0.8 |",
    ],
    [
      "a row of units, and a total",
      "operation,size,time\n,,ms\nmsm_G1,1.024E+03,1.5\nfft,65536,1234.5\nTotal,66560,1236",
    ],
    [
      "aligned columns",
      "operation   size    time (ms)\nmsm_G1      1024    1.5\nfft         65536   1234.5",
    ],
    ["a heading on two lines", 'operation,size,"time\n(ms)"\nmsm_G1,1024,1.5\nfft,65536,1234.5'],
    [
      "Excel's code page",
      Buffer.from("operation;size;time (µs)\r\nmsm_G1;1024;1500\r\nfft;65536;1234500", "latin1"),
    ],
  ])("%s", async (_, content) => {
    expect(await times(content)).toEqual([
      ["msm_G1/1024", 1.5e6],
      ["fft/65536", 1234.5e6],
    ]);
  });

  test("machines are runs, and repeated rows are samples", async () => {
    expect(await runs("machine,operation,size,ns\nA,fft,4,10\nB,fft,4,70\nA,fft,4,30")).toEqual([
      ["A", 20],
      ["B", 70],
    ]);
  });

  test("options settle what the table leaves open", async () => {
    expect(await times('operation,size,time\nfft,4,"1,234"', { unit: "ms", decimal: "," })).toEqual(
      [["fft/4", 1.234e6]],
    );
  });
});

describe("refusals", () => {
  test.each([
    ["no unit", "Title\noperation,size,time\nfft,4,12", /line 3: the time 12 has no unit/],
    [
      "an ambiguous number",
      'operation,size,ms\nfft,4,"1,234"',
      /line 2: 1,234 could have thousands or decimals/,
    ],
    [
      "an unquoted decimal comma",
      "operation,size,ms\nfft,4,1,5",
      /line 2: there are 4 cells under 3 headings/,
    ],
    ["a rounded size", "operation,size,ms\nfft,1.05E+06,1", /line 2: "1.05E\+06" is not an exact/],
    ["a negative time", "operation,size,ms\nfft,4,1\nfft,8,-1", /line 3: "-1" is not a time/],
    [
      "throughput alone",
      "operation,size,ops/s\nfft,4,100",
      /line 1: no column of the table \(operation, size, ops\/s\) has the time of one call/,
    ],
    ["a header alone", "operation,size,ms\n", /line 1: the table has no rows/],
    ["an empty file", "\n\n", /is empty/],
    ["prose", "\nDear all,\nit is fast.", /from line 2 \("Dear all,"\)/],
    ["broken JSON", '{\n"results": [\n{"command": "a",', /line 3: the JSON is cut short/],
    ["a spreadsheet", "PK\x03\x04\x14\x00\x06\x00", /save the sheet as CSV/],
  ])("%s", (_, content, message) => expect(read(content)).rejects.toThrow(message));

  test("a file over the limit is not even opened", async () => {
    const file = {
      path: "huge.txt",
      size: MAX_BYTES + 1,
      bytes: () => Promise.reject(new Error("it was read")),
    };
    await expect(readLog([file])).rejects.toThrow("huge.txt is over the limit of 200 MB");
  });
});

test.skipIf(!HAS_SHARED)(needsShared("every right value of the real logs is read"), async () => {
  const index = csvParse(readFileSync(`${SHARED}/logs/index.csv`, "utf8"));
  expect(index.length).toBeGreaterThan(0);
  for (const row of index) {
    const { entries } = await read(readFileSync(`${SHARED}/logs/${row.file}`));
    for (const expected of [row.expected_1_ns, row.expected_2_ns]) {
      const [, name, ns] = /^(.*) = (.*)$/.exec(expected);
      const found = entries
        .filter((entry) => entry.name === name)
        .map((entry) => Number(entry.ns.toFixed(entry.ns < 1 ? 4 : 2)));
      expect(found, `${row.file}: ${name}`).toContain(Number(ns));
    }
  }
});
