import type { JsonFormat, LineFormat } from "../parsing/types.ts";
import { benchstat } from "./benchstat.ts";
import { cargoCriterion } from "./cargo-criterion.ts";
import { critcmp } from "./critcmp.ts";
import { criterion } from "./criterion.ts";
import { criterionEstimates } from "./criterion-estimates.ts";
import { divan } from "./divan.ts";
import { go } from "./go.ts";
import { googleBenchmark, googleBenchmarkConsole } from "./google-benchmark.ts";
import { hyperfine } from "./hyperfine.ts";
import { libtest } from "./libtest.ts";
import { opsPerSecond } from "./ops-per-second.ts";
import { gnuTime, shellTime } from "./time.ts";
import { tinybench, vitest } from "./tinybench.ts";
import { vitestConsole } from "./vitest-console.ts";
import { zkalc } from "./zkalc.ts";

export const LINE_FORMATS: LineFormat[] = [
  criterion,
  cargoCriterion,
  critcmp,
  libtest,
  divan,
  go,
  benchstat,
  googleBenchmarkConsole,
  vitestConsole,
  opsPerSecond,
  gnuTime,
  shellTime,
];

export const JSON_FORMATS: JsonFormat[] = [
  criterionEstimates,
  tinybench,
  vitest,
  googleBenchmark,
  hyperfine,
  zkalc,
];
