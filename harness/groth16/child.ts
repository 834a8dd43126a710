// A process that holds one prover. It says when it is ready, and then answers each message with a sample.
import { readFile } from "node:fs/promises";
import { curveOnThreads } from "../shared/node/curve.ts";
import { timeRapidsnark } from "./rapidsnark.ts";
import { type Setting, timerOf } from "./timer.ts";

const setting: Setting = JSON.parse(process.argv[2] as string);
if (setting.prover === "snarkjs") await curveOnThreads("bn128");

const sample =
  setting.prover === "rapidsnark"
    ? () => timeRapidsnark(setting)
    : await timerOf(setting, async (address) => new Uint8Array(await readFile(new URL(address))));

process.on("message", async () => process.send?.(await sample()));
process.on("disconnect", () => process.exit());
process.send?.("ready");
