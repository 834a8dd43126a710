// The JSON that `nargo compile` writes. Its opcodes say nothing of its gates, so Barretenberg counts those.
import { sum } from "d3-array";
import { InputError, messageOf } from "../base/errors.ts";
import { formatBytes } from "../base/format.ts";
import type { Circuit } from "../base/types.ts";
import { isRecord } from "./json.ts";
import { faultIn } from "./source.ts";
import type { Counted, GateCounter, ReadOptions, Source } from "./types.ts";
import { BUNDLED, barretenbergsFor, goTogether } from "./versions.ts";

const MOST_UNPACKED = 500e6;

interface AbiType {
  kind: string;
  length?: number;
  type?: AbiType;
  /** A struct's have names, and a tuple's are types. */
  fields?: (AbiType & { name?: string })[];
}

export interface NoirProgram {
  noir_version?: unknown;
  bytecode: string;
  abi: {
    parameters: { type: AbiType; visibility: string }[];
    return_type?: { abi_type: AbiType; visibility: string } | null;
  };
}

/** A Solidity contract has a bytecode and an ABI too, but its ABI is a list. */
export const isNoirProgram = (json: object): json is NoirProgram =>
  "bytecode" in json && typeof json.bytecode === "string" && "abi" in json && isRecord(json.abi);

export const BB_GATES = "Run `bb gates -b target/NAME.json`, and give its output.";

export const ultraHonk = (gates: number, publics?: number): Circuit & { kind: "gates" } => ({
  kind: "gates",
  system: "ultrahonk",
  curve: "bn254",
  gates,
  public: publics,
});

function elementsOf({ kind, length, type, fields }: AbiType): number {
  if (typeof kind !== "string") throw new Error("a type has no kind");
  if (fields)
    return sum(fields, (field) => elementsOf(kind === "struct" ? (field.type as AbiType) : field));
  if (kind !== "array" && kind !== "string") return 1;
  if (length === undefined || !Number.isSafeInteger(length) || length < 0)
    throw new Error(`the length of one ${kind} is ${JSON.stringify(length)?.slice(0, 40)}`);
  return length * (type ? elementsOf(type) : 1);
}

export function publicsOf({ parameters, return_type: result }: NoirProgram["abi"]): number {
  const all = [...parameters, ...(result ? [{ ...result, type: result.abi_type }] : [])];
  return sum(all, ({ type, visibility }) => elementsOf(type) * Number(visibility === "public"));
}

async function unpacked(source: Source, base64: string): Promise<Uint8Array> {
  const text = atob(base64);
  const packed = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const reader = new Blob([packed])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MOST_UNPACKED)
      throw faultIn(
        source,
        `its bytecode is over the limit of ${formatBytes(MOST_UNPACKED)}. ${BB_GATES}`,
        "limit",
      );
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** Without the commit that follows a `+`. The oldest programs do not name their compiler. */
function compilerOf(source: Source, { noir_version: written }: NoirProgram): string | undefined {
  if (written === undefined) return undefined;
  const version = typeof written === "string" && /^\d[\w.-]{0,40}(?=\+|$)/.exec(written)?.[0];
  if (version) return version;
  throw faultIn(source, "it is damaged: its noir_version is not a version.");
}

const noirText = (noir: string | undefined) =>
  noir ? `Noir ${noir}` : "an unknown version of Noir";

const counterText = ({ name, version }: GateCounter) => (version ? `${name} ${version}` : name);

/** Those that go with the compiler come first. Ours is left out if it is known not to. */
function inOrder(counters: GateCounter[], noir: string | undefined): GateCounter[] {
  const isMatch = ({ version }: GateCounter) => goTogether(noir, version);
  const isUnlisted = barretenbergsFor(noir).length === 0;
  return [
    ...counters.filter(isMatch),
    ...counters.filter((one) => !isMatch(one) && (isUnlisted || !one.isBundled)),
  ];
}

/** Versions of Barretenberg give different counts for one program, so the note names the version. */
function notesOn(counter: GateCounter, noir: string | undefined): string[] {
  if (!counter.version) return [];
  const counted = `Its gates were counted by ${counterText(counter)}`;
  return [
    goTogether(noir, counter.version)
      ? `${counted}.`
      : `${counted}, which is not known to go with ${noir ? noirText(noir) : "its compiler"}. If you prove with another version, its count will differ. ${BB_GATES}`,
  ];
}

function uncounted(source: Source, noir: string | undefined, failures: string[]): InputError {
  const [needed] = barretenbergsFor(noir);
  const sentences = [
    `this program was compiled by ${noirText(noir)}, and only ${needed ? `Barretenberg ${needed}, or a version close to it,` : "a Barretenberg that goes with that compiler"} can count its gates.`,
    ...failures,
    `zkgauge itself counts programs of Noir ${BUNDLED.noir}, with bb.js ${BUNDLED.barretenberg}.`,
    BB_GATES,
    "The zkgauge command does that for you if your bb is on the PATH, or if you run it in a project that has your @aztec/bb.js.",
  ];
  const brief = `no Barretenberg here can count this program of ${noirText(noir)}.`;
  return new InputError("unsupported", `${source.name}: ${sentences.join(" ")}`, { brief });
}

export async function readNoir(
  source: Source,
  program: NoirProgram,
  { countGates, gateCounters }: ReadOptions,
): Promise<Counted> {
  const noir = compilerOf(source, program);
  async function checked<T>(what: string, read: () => T | Promise<T>): Promise<T> {
    try {
      return await read();
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw faultIn(source, `its ${what} is damaged (${messageOf(error)}). Compile it again.`);
    }
  }
  const publics = await checked("ABI", () => publicsOf(program.abi));
  const acir = await checked("bytecode", () => unpacked(source, program.bytecode));
  if (!countGates && !gateCounters)
    throw faultIn(
      source,
      `only Barretenberg can count a Noir program's gates. ${BB_GATES}`,
      "unsupported",
    );
  const counters = countGates
    ? [{ name: "countGates", count: countGates }]
    : await gateCounters?.();
  const failures: string[] = [];
  for (const counter of inOrder(counters ?? [], noir)) {
    try {
      const gates = await counter.count(acir);
      if (!Number.isSafeInteger(gates) || gates < 1) throw new Error("it gave no count");
      return {
        format: `a program of ${noirText(noir)}`,
        circuit: { ...ultraHonk(gates, publics), toolchain: "noir" },
        assumptions: notesOn(counter, noir),
      };
    } catch (error) {
      const cause = messageOf(error).trim().split("\n", 1).join().slice(0, 160);
      failures.push(`Counting with ${counterText(counter)} failed (${cause}).`);
    }
  }
  throw uncounted(source, noir, failures);
}
