import { type ArithmeticWorkload, arithmetic } from "../../jobs/operations.ts";
import { CURVES } from "../../jobs/workload.ts";

const COPIED = { note: "Each call copies its operands into WASM and its result out." };

export const FFJAVASCRIPT: ArithmeticWorkload[] = arithmetic(
  "ffjavascript",
  { library: "ffjavascript", curves: CURVES, versionOf: "ffjavascript" },
  { field: COPIED, group: COPIED, msm: {}, "msm-g2": {}, fft: {}, pairing: {} },
);
