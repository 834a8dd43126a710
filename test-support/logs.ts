// Writes benchmarks in each log format, as its tool would. A benchmark is { name, ns }.

function scaled(ns) {
  const units = [
    [1e9, "s"],
    [1e6, "ms"],
    [1e3, "µs"],
    [1, "ns"],
    [1e-3, "ps"],
  ];
  const [size, unit] = units.find(([size]) => ns >= size) ?? units.at(-1);
  return [(ns / size).toPrecision(5), unit];
}
const time = (ns) => scaled(ns).join(" ");
const lines = (rows) => `${rows.flat().join("\n")}\n`;
const pretty = (value) => JSON.stringify(value, null, 2);
const task = ({ name, ns }) => ({
  name,
  hz: 1e9 / ns,
  period: ns / 1e6,
  mean: ns / 1e6,
  sd: 0,
  rme: 1.5,
});

export const WRITERS = {
  criterion: (all) =>
    lines(
      all.map(({ name, ns }) => [
        `Benchmarking ${name}: Warming up for 3.0000 s`,
        `Benchmarking ${name}: Analyzing`,
        `${name.length > 23 ? `${name}\n${" ".repeat(24)}` : name.padEnd(24)}time:   [${time(ns * 0.9)} ${time(ns)} ${time(ns * 1.1)}]`,
        "                        thrpt:  [1.1000 Melem/s 1.2000 Melem/s 1.3000 Melem/s]",
        "                 change:",
        "                        time:   [-2.0000% +0.5000% +3.0000%] (p = 0.70 > 0.05)",
        "                        No change in performance detected.",
        "Found 2 outliers among 100 measurements (2.00%)",
      ]),
    ),
  "cargo-criterion": (all) =>
    lines([
      ...all.map(({ name, ns }) =>
        JSON.stringify({
          reason: "benchmark-complete",
          id: name,
          iteration_count: [10, 20],
          measured_values: [9 * ns, 22 * ns],
          unit: "ns",
          typical: { estimate: ns, unit: "ns" },
          change: { mean: { estimate: 0.02, unit: "%" } },
        }),
      ),
      '{"reason":"group-complete","group_name":"all"}',
    ]),
  critcmp: (all) =>
    lines([
      `${"group".padEnd(60)}main`,
      `${"-----".padEnd(60)}----`,
      ...all.map(
        ({ name, ns }) => `${name.padEnd(60)}1.00   ${scaled(ns).join("±0.10")}   12.5 MElem/sec`,
      ),
    ]),
  libtest: (all) =>
    lines([
      `running ${all.length} tests`,
      ...all.map(
        ({ name, ns }) =>
          `test ${name} ... bench:   ${ns.toLocaleString("en", { maximumFractionDigits: 2 })} ns/iter (+/- 1,024)`,
      ),
      "test result: ok. 0 passed; 0 failed; 0 ignored; 2 measured; 0 filtered out",
    ]),
  divan: (all) =>
    lines([
      "Timer precision: 20 ns",
      "            fastest       │ slowest       │ median        │ mean          │ samples │ iters",
      ...all.map(({ name, ns }, i) => [
        `${i === all.length - 1 ? "╰" : "├"}─ ${name}  ${time(ns / 2)}   │ ${time(ns * 3)}   │ ${time(ns)}   │ ${time(ns * 2)}   │ 100     │ 100`,
        "│           2.262 GiB/s   │ 842.7 MiB/s   │ 2.241 GiB/s   │ 2.11 GiB/s    │         │",
      ]),
    ]),
  go: (all) =>
    lines([
      "goos: linux",
      ...all.map(
        ({ name, ns }) => `${name}\t    1200\t  ${ns} ns/op\t  77.5 MB/s\t  12 ns/item\t  64 B/op`,
      ),
      "PASS",
    ]),
  benchstat: (all) =>
    lines([
      `${" ".repeat(50)}│   run.txt   │`,
      `${" ".repeat(50)}│   sec/op    │`,
      ...all.map(({ name, ns }) => `${name.padEnd(52)}${scaled(ns).join("").slice(0, -1)} ± 2%`),
      `${"geomean".padEnd(52)}3.468m`,
      "",
      `${" ".repeat(50)}│   run.txt   │`,
      `${" ".repeat(50)}│    B/op     │`,
      ...all.map(({ name }) => `${name.padEnd(52)}71.25 ± 0%`),
    ]),
  "google-benchmark-console": (all) =>
    lines([
      "Run on (8 X 3000 MHz CPU s)",
      "-".repeat(70),
      "Benchmark                    Time             CPU   Iterations",
      "-".repeat(70),
      ...all.map(
        ({ name, ns }) => `${name.padEnd(50)}${ns} ns    ${ns / 2} ns    1140 rate=5.2M/s`,
      ),
    ]),
  "vitest-console": (all) =>
    lines([
      " ✓ a.bench.ts > all 2410ms",
      "     name     hz     min     max    mean     p75     p99    p995    p999     rme  samples",
      ...all.map(
        ({ name, ns }) =>
          `   · ${name}  ${(1e9 / ns).toFixed(2)}  0.1  9.1  ${(ns / 1e6).toFixed(8)}  1.1  1.2  1.3  1.4  ±0.52%  626`,
      ),
    ]),
  "ops-per-second": (all) =>
    lines(all.map(({ name, ns }) => `${name} x ${1e9 / ns} ops/sec ±1.20% (90 runs sampled)`)),
  tinybench: (all) => pretty(all.map(task)),
  vitest: (all) =>
    pretty({ files: [{ groups: [{ fullName: "a.bench.ts", benchmarks: all.map(task) }] }] }),
  "google-benchmark": (all) =>
    pretty({
      context: {},
      benchmarks: all.flatMap(({ name, ns }) =>
        Object.entries({ mean: ns / 500, median: ns / 1000, stddev: 0.3, cv: 0.02 }).map(
          ([kind, real_time]) => ({
            name: `${name}_${kind}`,
            run_name: name,
            run_type: "aggregate",
            aggregate_name: kind,
            real_time,
            time_unit: "us",
          }),
        ),
      ),
    }),
  hyperfine: (all) =>
    pretty({
      results: all.map(({ name, ns }) => ({
        command: name,
        mean: ns / 1e9,
        median: 1,
        stddev: null,
        exit_codes: [0],
      })),
    }),
  "named-times": (all) => lines(all.map(({ name, ns }) => `${name}: ${scaled(ns).join("")}`)),
  table: (all) =>
    lines([
      "operation,size,time (µs)",
      ...all.map(({ name, ns }) => `${name},,${(ns / 1000).toFixed(5)}`),
    ]),
};

const eachLine = (text, change) => text.replace(/^.+$/gm, change);
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

/** The ways in which people really keep a log. */
export const KEEPINGS = {
  "as written": (text) => text,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "no final line break": (text) => text.trimEnd(),
  BOM: (text) => `\ufeff${text}`,
  "UTF-16 from PowerShell": (text) => utf16(text.replaceAll("\n", "\r\n")),
  "UTF-16, big-endian": (text) => utf16(text).swap16(),
  "UTF-16 with no mark": (text) => (/[│✓]/.test(text) ? text : Buffer.from(text, "utf16le")),
  "Windows-1252": (text) => (/[│✓]/.test(text) ? text : Buffer.from(text, "latin1")),
  "a few NULs": (text) => `${text}\0\0\0`,
  "colour codes as a pager shows them": (text) => text.replace(/time:|bench:/g, "^[[1m$&^[[0m"),
  "colour codes": (text) => text.replace(/time:|bench:|ns\/op|│|1\.00 /g, "\x1b[1;32m$&\x1b[0m"),
  "ASCII microseconds": (text) => text.replaceAll("µs", "us"),
  "Greek mu": (text) => text.replaceAll("µs", "μs"),
  "GitHub's timestamps": (text) => eachLine(text, "2026-01-02T03:04:05.1234567Z $&"),
  "gh run view": (text) => eachLine(text, "bench\tRun benchmarks\t2026-01-02T03:04:05.1234567Z $&"),
  "Jenkins' timestamps": (text) => eachLine(text, "[03:04:05] $&"),
  Markdown: (text) =>
    `# Results\n\nIt took 12 ms, we think.\n\n\`\`\`\n${text}\n\`\`\`\n\nSee [the notes](x).\n`,
  "a quotation": (text) => eachLine(text, "> $&"),
};
