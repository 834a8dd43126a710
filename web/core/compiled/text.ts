// A circuit from text: a Noir program, an R1CS in JSON, what a tool printed, or a typed size.
import { refuseCycleReport } from "../base/cycles.ts";
import { InputError, messageOf } from "../base/errors.ts";
import { refuseLfsPointer } from "../base/lfs.ts";
import { sizeOf } from "../circuits/shape.ts";
import { typedCircuit } from "../circuits/typed.ts";
import { cleanLines, decode, jsonText } from "../logs/parsing/text.ts";
import { circomOutput, gnarkLog, noirCounts, snarkjsInfo, snarkjsSetup } from "./compilers.ts";
import { circuitCost, halo2LibConfiguration } from "./halo2.ts";
import { holdsOnlySignals, isRecord } from "./json.ts";
import { isNoirProgram, readNoir } from "./noir.ts";
import { otherJson, otherText, unknownBinary, unknownText } from "./others.ts";
import { Printed } from "./printed.ts";
import { isR1csJson, readR1csJson } from "./r1cs-json.ts";
import { faultIn } from "./source.ts";
import type { Counted, Part, ReadOptions, Source } from "./types.ts";

const FORMATS = [
  snarkjsInfo,
  circomOutput,
  gnarkLog,
  noirCounts,
  circuitCost,
  halo2LibConfiguration,
  snarkjsSetup,
];

const LONGEST_TYPED = 60;
const PIECE_LENGTH = 2 ** 16;
/** JSON is looked for among other text only in what is short enough to have been pasted. */
const LONGEST_PASTED = 10e6;
const JSON_START = /^\s*(?:\{\s*"|\[\s*["[{])/;

async function textIn(source: Source): Promise<string> {
  const bytes = await source.read(0, source.size);
  try {
    return decode(bytes, source.name);
  } catch (error) {
    throw error instanceof InputError ? unknownBinary(source) : error;
  }
}

/** It is cleaned a piece at a time, since a list of all lines can take many times the text's memory. */
function withoutNoise(text: string): string {
  const [pieces, lineEnd]: [string[], RegExp] = [[], /[\r\n]/g];
  for (let start = 0; start < text.length; ) {
    lineEnd.lastIndex = start + PIECE_LENGTH;
    const end = lineEnd.exec(text)?.index ?? text.length;
    pieces.push([...cleanLines(text.slice(start, end))].filter(Boolean).join("\n"));
    start = end;
  }
  return pieces.filter(Boolean).join("\n");
}

/** The JSON document in a text. `fault` says why a text that starts as one could not be parsed. */
function jsonIn(text: string): { json?: unknown; fault?: string } {
  try {
    return { json: JSON.parse((text.length <= LONGEST_PASTED && jsonText(text)?.json) || text) };
  } catch (error) {
    // The parser's message quotes the file, whose line breaks and terminal escapes must not be printed.
    return JSON_START.test(text) ? { fault: messageOf(error).replace(/\p{Cc}+/gu, " ") } : {};
  }
}

function printedIn(source: Source, lines: string): Counted | undefined {
  const typed = lines.trim().length <= LONGEST_TYPED && typedCircuit(lines);
  if (typed) return { format: "a size", circuit: typed, assumptions: [], isLastResort: true };
  const printed = new Printed(source, lines);
  for (const format of FORMATS) {
    const counted = format(printed);
    if (counted && sizeOf(counted.circuit) === 0)
      throw faultIn(source, "it counts no constraints.", "empty");
    if (counted) return counted;
  }
  return undefined;
}

export async function readText(source: Source, options: ReadOptions): Promise<Part> {
  const text = await textIn(source);
  if (!text.trim()) throw faultIn(source, "it is empty.", "empty");
  refuseLfsPointer(text, source.name);
  const { json, fault } = jsonIn(text);
  if (isRecord(json) && isNoirProgram(json))
    return { role: "counts", ...(await readNoir(source, json, options)) };
  if (isRecord(json) && isR1csJson(json)) return { role: "counts", ...readR1csJson(source, json) };
  const other = otherJson(source, json);
  if (other) throw other;
  const cut = (what: string) => faultIn(source, `this ${what} is cut short or damaged: ${fault}`);
  // A program embeds its source, where any words can stand.
  if (fault && text.includes('"noir_version"')) throw cut("Noir program");
  const lines = withoutNoise(text);
  const counted = printedIn(source, lines);
  if (counted) return { role: "counts", ...counted };
  if (isRecord(json) && holdsOnlySignals(json)) return { role: "input" };
  refuseCycleReport(lines, source.name);
  throw otherText(source, lines) ?? (fault ? cut("JSON") : unknownText(source, lines));
}

/** A witness calculator's input, from a file that was read as one. */
export async function inputIn(source: Source): Promise<object> {
  return jsonIn(await textIn(source)).json as object;
}
