// What people really paste, and what they are told where it has two readings.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fileOf } from "../../../test-support/fixtures.ts";
import { refusalOf } from "../base/errors.ts";
import { entryRows, meaningText } from "./describe.ts";
import { mapEntries } from "./mapping.ts";
import { readLog, readText } from "./read.ts";

const sample = (file) =>
  readFileSync(new URL(`../../../test-support/pasted/${file}`, import.meta.url), "utf8");
const logOf = (lines, options) => readText([lines].flat().join("\n"), "log", options);
/** Each time in milliseconds. */
const read = (lines, options) =>
  logOf(lines, options).entries.map(
    ({ run, name, ns }) => `${run ? `[${run}] ` : ""}${name} = ${ns / 1e6}`,
  );
const meanings = (lines) => mapEntries(logOf(lines).entries).map(meaningText);
function refusal(lines, options) {
  try {
    return logOf(lines, options);
  } catch (error) {
    return refusalOf(error);
  }
}

describe("the samples", () => {
  const command = "snarkjs groth16 prove vote.zkey vote.wtns proof.json public.json";
  test.each(
    Object.entries({
      "table-max-heading.md": [
        ...["[Depth 16] Proof (Ryzen 7) = 1840", "[Depth 16] Proof (M3 Max) = 1120"],
        ...["[Depth 24] Proof (Ryzen 7) = 2710", "[Depth 24] Proof (M3 Max) = 1630"],
        ...["[Depth 32] Proof (Ryzen 7) = 3550", "[Depth 32] Proof (M3 Max) = 2190"],
      ],
      "table-html.md": [
        ...["[On the server] prove = 412", "[On the server] verify = 3.1"],
        ...["[On the phone] prove = 2370", "[On the phone] verify = 14.6"],
      ],
      "table-constraints-row.md": ["Compilation = 64000", "Witness = 4500", "Proving = 17000"],
      "table-minutes-hours.md": [
        ...["Compilation = 5040000", "Key generation = 2220000"],
        ...["Witness = 150000", "Proving = 48000"],
      ],
      "table-clock-times.csv": ["setup = 725000", "witness = 41000", "prove = 207500"],
      "table-marked-cell.md": [
        ...["[Columns 40] Proof = 5900", "[Columns 20] Proof = 4350"],
        ...["[Columns 10] Proof = 4800", "[Columns 5] Proof = 7700"],
      ],
      "table-gates-heading.csv": [
        "Prove/4096 = 816",
        "Prove/65536 = 5940",
        "Prove/1048576 = 86300",
      ],
      "table-shell-times.csv": ["witness = 816", "prove = 86305"],
      "console-time.txt": ["witness = 386.214", "prove = 7902", "verify = 21.7", "setup = 74250"],
      "shell-time.txt": ["(wall) = 67412", "(user) = 391080", "(system) = 4936"].map(
        (time) => `${command} ${time}`,
      ),
      "gnark-prover-log.txt": ["solver = 183.52", "prover = 1642.08", "verifier = 1.37"],
    }),
  )("%s", (file, times) => expect(read(sample(file))).toEqual(times));

  test("sizes in words, saying what k and M were taken as", () => {
    const text = sample("criterion-msm-words.txt");
    expect(logOf(text).entries.map(({ ns }) => ns)).toEqual([1324e5, 2217e3, 1712e6, 2146e4]);
    expect(meanings(text)).toEqual([
      "msm_G1(2^16) on bn254, 64k is taken as 65,536, with k and M as powers of two",
      "msm_G1(500) on bn254",
      "msm_G1(2^20) on bn254, 1M is taken as 1,048,576, with k and M as powers of two",
      "msm_G2(2^11) on bn254",
    ]);
    expect(meanings("fft/100k: 5 ms")).toEqual([expect.stringMatching(/100,000, .* of ten/)]);
  });

  test("a count stays no time when a unit is given", () =>
    expect(read(sample("table-constraints-row.md"), { unit: "s" })).toHaveLength(3));

  test.each(["Gates", "Constraints", "step"])("a first column headed %s has sizes", (heading) => {
    const { entries } = logOf(sample("table-gates-heading.csv").replace("Gates", heading));
    expect(entryRows(mapEntries(entries)).map(({ size }) => size)).toEqual([4096, 65536, 1048576]);
  });
});

test.each([
  [
    "processors called Max",
    ["| Step | iPhone 15 Pro Max | M1 Max (ms) |", "|-|-|-|", "| prove | 2 s | 500 |"],
    ["[iPhone 15 Pro Max] prove = 2000", "[M1 Max] prove = 500"],
  ],
  [
    "units in the names of rows, beside counts",
    ["| | A |", "|-|-|", "| Wires | 1.5m |", "| Leaves | 9 |", "| Proving time (s) | 1.2 |"],
    ["Proving time (s) = 1200"],
  ],
  [
    "Markdown's links, emphasis and entities",
    [
      "| Op | Time |",
      "|-|-|",
      "| [a](http://x) | **5&nbsp;ms**† |",
      "| *b\\|c* | 🚀 50 &micro;s |",
    ],
    ["a = 5", "b|c = 0.05"],
  ],
  ["a table with empty headings", ["| | |", "|-|-|", "| Prove | 5 s |"], ["Prove = 5000"]],
  [
    "a console's table",
    ["+---+---+", "| step | time |", "+---+---+", "| a | 1 h 5 min |", "+---+---+", "| b | 2m |"],
    ["a = 3900000", "b = 120000"],
  ],
  ["a clock that counts hours", ["step,Time (h:mm)", "prove,1:05"], ["prove = 3900000"]],
  ["the time of day", ["time,step,duration", "09:14:02,prove,1:02:05"], ["prove = 3725000"]],
  [
    "rows after a stray line",
    ["op,size,time (ms)", "msm,64k,5", "warning: it is hot.", "msm,100k,7"],
    ["msm/65536 = 5", "msm/100000 = 7"],
  ],
  ["a first row with no time", ["Gates,Prove (s)", "2^12,n/a", "2^16,5"], ["Prove/65536 = 5000"]],
  ["a column of notes", ["Gates,Prove (s),Notes", "2^16,5,checked"], ["Prove/65536 = 5000"]],
  ["an HTML table that is cut short", "<table><tr><td>Step<td>Time<tr><td>a<td>3 ms", ["a = 3"]],
  [
    "named times in a list, a log and arkworks' timers",
    [
      "- **Proving time**: 1.23 s",
      "Verifying took 4ms.",
      "··End:   Commit .....12.5ms",
      "Key (ms): 7",
    ],
    ["Proving time = 1230", "Verifying = 4", "Commit = 12.5", "Key (ms) = 7"],
  ],
  ["console.time past an hour", "setup: 1:02:03.500 (h:mm:ss.mmm)", ["setup = 3723500"]],
  [
    "console.time under the shell's time",
    ["me@box:~$ time ./a", "prove: 5 ms", "real\t0m1,500s", "user\t0m0,000s", "sys\t0m0,010s"],
    ["./a (wall) = 1500", "./a (system) = 10", "prove = 5"],
  ],
])("%s", (_, lines, times) => expect(read(lines)).toEqual(times));

test.each([
  ["POSIX", "real 67.41\nuser 391.08\nsys 4.93"],
  ["BSD", "   67.41 real   391.08 user   4.93 sys"],
  ["GNU", "391.08user 4.93system 1:07.41elapsed 587%CPU (0avgtext+0avgdata 100maxresident)k"],
  ["zsh", "command  391.08s user 4.93s system 587% cpu 1:07.41 total"],
])("the time command of %s", (_, text) => {
  const times = ["command (wall) = 67410", "command (user) = 391080", "command (system) = 4930"];
  expect(read(text)).toEqual(times);
  expect(refusal(`Killed\n${text}`).message).toMatch("command failed");
});

test("HTML's headings, captions and merged cells", () =>
  expect(
    meanings([
      "<h2>BN254</h2>",
      "<table><caption>MSM (ms)</caption>",
      '<tr><th rowspan="2">Size</th><th colspan="2">arkworks</th></tr>',
      "<tr><th>1 thread</th><th>8 threads</th></tr>",
      "<tr><td>2<sup>10</sup></td><td>5</td><td>2</td></tr></table>",
    ]),
  ).toEqual([
    "msm_G1(2^10) on bn254, arkworks, 1 thread",
    "msm_G1(2^10) on bn254, arkworks, 8 threads",
  ]));

test("a type in a name is no HTML tag, and a circuit's size is no operation's", () => {
  expect(meanings(["| op | time |", "|-|-|", "| msm<G2>/1024 | 5 ms |"])).toEqual(["msm_G2(2^10)"]);
  expect(meanings(["Constraints,MSM (ms)", "4096,5"])).toEqual([expect.stringMatching("circuit")]);
});

test.each([
  ["a maximum", ["op,Time (ms),Max", "a,1,9"], 'line 1: the column "Max"'],
  ["a minimum", ["op,Time (ms),Min (ns)", "a,1,9"], 'line 1: the column "Min (ns)"'],
  ["a total", ["op,Time (ms)", "a,1", "Total,9"], "line 3: the row sums up"],
  ["a struck figure", ["op|Time", "-|-", "a|1 ms", "b|~~9 ms~~"], 'line 4: "~~9 ms~~"'],
  ["a second time", ["op|Time", "-|-", "a|1 ms (was 9 ms)"], "line 3: only the first"],
  ["a row that may be shifted", ["op  A  B", "a  1 ms  -", "b  9 ms"], "line 3: there are 2 cells"],
  ["a bare clock", ["a: 1 ms", "Started: 12:05"], "line 2"],
  ["an ambiguous comma", ["a: 1 ms", "b: 1,234 ms"], "line 2"],
  ["a time of many calls", ["a: 1 ms", "mul_ff: 20 µs (1000 calls)"], "line 2"],
  ["what a benchmark prints", ["setup: 9 s", "BenchmarkA 1 1000000 ns/op"], "line 1"],
])("%s is listed, and not read", (_, lines, reason) => {
  const { entries, skipped } = logOf(lines);
  expect([entries.map(({ ns }) => ns), skipped]).toEqual([
    [1e6],
    [expect.stringContaining(reason)],
  ]);
});

test("a criterion name with /op is not taken for one of Go's", () => {
  const progress = ["Warming up for 3.0000 s", "Analyzing"];
  expect(
    logOf([
      ...progress.map((step) => `Benchmarking kzg/open/1024: ${step}`),
      "kzg/open/1024           time:   [1.0 ms 1.1 ms 1.2 ms]",
    ]),
  ).toMatchObject({ entries: [{ name: "kzg/open/1024", ns: 1.1e6 }], skipped: [] });
});

test("JSON is read beside other results", () => {
  const json = JSON.stringify({ results: [{ command: "b", mean: 2 }] }, null, 1);
  expect(read(["BenchmarkA 1 1000000 ns/op", "```", json, "```"])).toEqual([
    "BenchmarkA = 1",
    "b = 2000",
  ]);
});

describe("naming the columns", () => {
  test.each([
    ["numbers that may not be times", ["n,MSM,FFT", "1024,5,1"], "1=size,?,?", /nothing says/],
    ["two columns with no unit", ["op,a time,b time", "x,5,1"], "1=name,time:?,time:?", /no unit/],
    ["headings that say nothing", ["a,b,c", "fft,1024,5"], "1=name,?,?", /no column/],
    ["two equal headings", ["op,time,time", "x,5 ms,7 ms"], "1=name,?,?", /no column/],
    ["two tables", ["op,time", "x,5", "", "step,time", "y,7"], "1=name,time:?", /no unit/],
  ])("%s", (_, lines, suggestion, cause) => {
    const { kind, brief, message, ...rest } = refusal(lines);
    expect([kind, rest.suggestion]).toEqual(["needs_columns", suggestion]);
    expect(brief).toMatch(cause);
    expect(brief).not.toMatch("--");
    expect(message).toContain(`--columns '${suggestion}'`);
    expect(refusal(lines, { columns: [suggestion] }).kind).toBe("needs_columns");
  });

  test("each column has its own unit, and a table needs no header", () => {
    const columns = ["size,time:ms,time:us"];
    expect(read(["n,MSM,FFT", "64,5,1"], { columns })).toEqual(["MSM/64 = 5", "FFT/64 = 0.001"]);
    expect(read(["fft,6,5,x", "fft,7,9,y"], { columns: ["name,log2,time:ms,-"] })).toEqual([
      "fft/64 = 5",
      "fft/128 = 9",
    ]);
  });

  test("a line chooses the table, and the later list wins", () => {
    const columns = ["name,time:s", "1=name,time:ms"];
    expect(read(["op,time", "x,5", "", "step,time", "y,7"], { columns })).toEqual([
      "x = 5",
      "y = 7000",
    ]);
  });

  test("among several files, the advice names its own", async () => {
    const files = [fileOf("op,time\nx,5", "a.csv"), fileOf("op,time\ny,7", "b.csv")];
    const next = (...columns) => readLog(files, { columns }).catch(refusalOf);
    expect((await next()).suggestion).toBe("a.csv:1=name,time:?");
    expect((await next("a.csv:1=name,time:ms")).suggestion).toBe("b.csv:1=name,time:?");
  });

  test.each([
    ["name,tyme", '"tyme" does not say'],
    ["name,time:kg", '"time:kg" does not say'],
    ["name,size,time:ms", "no table has"],
  ])("%s is refused", (list, cause) =>
    expect(refusal(["op,time", "x,5 ms"], { columns: [list] }).message).toContain(cause),
  );
});

test.each([
  [
    "version https://git-lfs.github.com/spec/v1\noid sha256:de\nsize 73400912\n",
    /73.4 MB.*git lfs pull/,
  ],
  [
    "INFO close time.busy=612ms\nINFO summary: cycles=4271905, e2e=58.3",
    /zkvm_prove\(cycles = 4271905/,
  ],
  ["INFO risc0_zkvm::executor: 2621440 total cycles", /RISC Zero's report of 2,621,440/],
])("a file that is no log gets its true cause: %#", (text, cause) =>
  expect(readLog([fileOf(text)])).rejects.toThrow(cause),
);

test.each([
  ["cube.r1cs", "r1cs\x01\0\0\0\x03\0\0\0\x02\x01\x01\x02".repeat(9), "a compiled circuit (.r1cs)"],
  ["gnark.txt", "INF building constraint builder nbConstraints=214630", "gnark's log"],
  ["key.json", '{"protocol": "groth16", "nPublic": 1}', "a verifying key"],
  ["cube.sym", "1,1,0,main.out\n2,2,0,main.x\n", "circom's list of signal names"],
])("%s is named, and sent to the cost command", async (name, content, what) => {
  const { message } = await readLog([fileOf(content, name)]).catch(refusalOf);
  expect(message).toContain(`${name}: this is ${what}`);
  expect(message).toContain("`zkgauge cost`");
});

test("a header that follows a table with no gap starts another", () =>
  expect(read(["op,1024,4096", "fft,1 ms,2 ms", "op,2048,8192", "msm,3 ms,4 ms"]).slice(2)).toEqual(
    ["msm/2048 = 3", "msm/8192 = 4"],
  ));

test("every block of JSON is read", () => {
  const block = (command) => ["```", JSON.stringify({ results: [{ command, mean: 2 }] }), "```"];
  expect(read([...block("a"), ...block("b")])).toEqual(["a = 2000", "b = 2000"]);
});

test("in zk-Harness's CSV, a unit given for one framework leaves the others' alone", () => {
  const header = "framework,backend,curve,circuit,input,operation,time";
  const row = (framework, time) => `${framework},groth16,bn254,sha2,sha2/input_5,prove,${time}`;
  const lines = [header, row("gnark", 4000), row("other", 7), "", header, row("other", 9)];
  expect(refusal(lines).kind).toBe("needs_unit");
  expect(logOf(lines, { unit: "s" }).entries.map(({ ns }) => ns)).toEqual([4e6, 8e9]);
});

// At these lengths a reader that is quadratic runs for hours, so the suite would not end.
test.each([
  ["carriage returns", "\r".repeat(1e6)],
  ["spaces in a cell", `op,time\nx,1,"${" ".repeat(1e6)}x`],
  ["unclosed tags", `<table>${"<b>".repeat(1e6)}`],
  ["Markdown's marks", `|op|time|\n|-|-|\n|a|${"*[".repeat(5e5)}|`],
])("a million %s are refused", (_, text) =>
  expect(["empty", "malformed", "limit"]).toContain(refusal(text).kind),
);

test("an answer about doubtful sizes leaves alone those that are plainly counts", () => {
  const { entries } = logOf(["op,n,ms", "fft,12,1", "msm,2,1", "msm,4,2"]);
  expect(mapEntries(entries, [], "exponents").map(({ size }) => size)).toEqual([4096, 2, 4]);
});

test("a long table keeps every row, and the line of each", () => {
  const rows = Array.from({ length: 1200 }, (_, i) => `fft,${i + 1},${i === 1100 ? "-" : i + 1}`);
  const { entries, skipped } = logOf(["op,n,ms", ...rows]);
  expect(entries.filter(({ statedSize, ns }) => ns === statedSize * 1e6)).toHaveLength(1199);
  expect(skipped).toEqual([expect.stringContaining("line 1102:")]);
});
