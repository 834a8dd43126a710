// The files that lie beside a circuit in a build folder, and that do not give its size. Each is
// named for what it is, with the file to give in its place.
import { holdsOnlySignals, isRecord, type JsonObject } from "./json.ts";
import { noCircuitIn } from "./source.ts";
import type { Source } from "./types.ts";

type Known<Test> = [test: Test, what: string, advice: string];

const GIVE_CIRCOM = "Give the .r1cs or the .zkey.";
const GIVE_NOIR = "Give the program that nargo compiled, target/NAME.json.";
const GIVE_GNARK =
  "Give the line of gnark's log that has nbConstraints=, or the size, as in 1.2M or 50k gates.";
const GIVE_ANY =
  "Give an .r1cs or a .zkey, a Noir program's JSON, a size such as 1.2M, or what circom, snarkjs r1cs info, gnark, bb gates or halo2's CircuitCost printed.";
const NO_SIZE = "which does not hold the circuit's size";

/** Files are recognised by this many of their first bytes or characters. */
export const HEAD_LENGTH = 2 ** 14;

const refusal = (source: Source, known?: Known<unknown>) =>
  known && noCircuitIn(source, `this is ${known[1]}.`, known[2]);

const startsWith = (head: DataView, magic: number) =>
  head.byteLength >= 4 && head.getUint32(0) === magic;

const BINARIES: Known<(head: DataView, size: number) => boolean>[] = [
  [
    (head) => startsWith(head, 0x70746175),
    "a file of powers of tau, which hold no circuit",
    GIVE_CIRCOM,
  ],
  [(head) => startsWith(head, 0x504b0304), "an archive", "Unpack it."],
  [
    (head) => head.byteLength >= 2 && head.getUint16(0) === 0x1f8b,
    "a compressed file, such as the witness that nargo execute writes",
    `If it holds a circuit, unpack it. For Noir: ${GIVE_NOIR}`,
  ],
  [
    (head) => startsWith(head, 0x7f454c46) || startsWith(head, 0xcffaedfe),
    "an executable, such as a native witness calculator or a zkVM's program",
    GIVE_ANY,
  ],
  // WriteTo starts with the length of what follows its header, and then gnark's version.
  [
    (head, size) =>
      head.byteLength > 32 &&
      head.getBigUint64(0, true) === BigInt(size - 32) &&
      head.getBigUint64(8, true) < 100n,
    "gnark's compiled circuit, whose format zkgauge does not read",
    GIVE_GNARK,
  ],
  // It starts with the counts of its public values, its secret values, and all of them.
  [
    (head, size) =>
      head.byteLength > 12 &&
      head.getUint32(0) + head.getUint32(4) === head.getUint32(8) &&
      [32, 40, 48].includes((size - 12) / head.getUint32(8)),
    `gnark's witness, ${NO_SIZE}`,
    GIVE_GNARK,
  ],
];

export function otherBinary(source: Source, head: Uint8Array): Error | undefined {
  const view = new DataView(head.buffer, head.byteOffset, head.length);
  return refusal(
    source,
    BINARIES.find(([test]) => test(view, source.size)),
  );
}

export const unknownBinary = (source: Source): Error =>
  noCircuitIn(
    source,
    "this is a binary file in no format that zkgauge reads, such as a key or a proof of gnark or bb, or circom's .dat.",
    GIVE_ANY,
    "malformed",
  );

const OBJECTS: Known<(json: JsonObject) => boolean>[] = [
  [
    (json) => "noir_version" in json,
    "a Noir contract or library, and not a program with a main",
    GIVE_NOIR,
  ],
  [
    (json) => "protocol" in json && "nVars" in json,
    "a proving key that was exported to JSON",
    "Give the .zkey itself.",
  ],
  [(json) => "protocol" in json && "nPublic" in json, `a verifying key, ${NO_SIZE}`, GIVE_CIRCOM],
  [
    (json) => "pi_a" in json || ("protocol" in json && ("Wxi" in json || "evaluations" in json)),
    `a proof, ${NO_SIZE}`,
    GIVE_CIRCOM,
  ],
  [
    ({ constraints }) =>
      Array.isArray(constraints) && Array.isArray(constraints[0]) && isRecord(constraints[0][0]),
    "circom's list of constraints, which does not say what is public, or name the field",
    "Give the .r1cs, which circom writes with --r1cs.",
  ],
  [
    (json) => Object.entries(json).some(([key, value]) => /^\d+$/.test(key) && isRecord(value)),
    "circom's list of the signals that it substituted",
    GIVE_CIRCOM,
  ],
  [(json) => Object.keys(json).length === 0, "an empty JSON object", GIVE_ANY],
  [(json) => Array.isArray(json.abi), "a compiled Solidity contract", GIVE_ANY],
];

export function otherJson(source: Source, json: unknown): Error | undefined {
  if (isRecord(json))
    return refusal(
      source,
      OBJECTS.find(([test]) => test(json)),
    );
  if (!Array.isArray(json) || !holdsOnlySignals(json)) return undefined;
  return noCircuitIn(
    source,
    "this is a list of field elements, such as a proof's public signals or a witness in JSON.",
    "Give the .r1cs or the .zkey, with the witness as a .wtns.",
  );
}

const TEXTS: Known<RegExp>[] = [
  [
    /^\d+,-?\d+,\d+,main\./,
    "circom's list of signal names (a .sym file)",
    "Give the .r1cs, which circom writes with --r1cs.",
  ],
  [
    /^[ \t]{0,40}(?:pragma circom|template \w{1,200} ?\(|(?:pub )?fn main\()/m,
    "a circuit's source",
    "Compile it, and give the .r1cs or the JSON that comes out.",
  ],
  [/github\.com\/consensys\/gnark\/frontend"/, "the source of a gnark circuit", GIVE_GNARK],
  [
    /^\["0x[\da-f]{64}".{0,3000}\],? ?\[/,
    `a proof as Solidity's calldata, ${NO_SIZE}`,
    GIVE_CIRCOM,
  ],
  [/^pragma solidity/m, `a Solidity contract, such as a verifier, ${NO_SIZE}`, GIVE_ANY],
  [
    /witness_?calculator|calcwit\.|circom\.hpp|\bFr_\w|__(?:FR|CIRCOM)_H|^\(module\b/i,
    "part of the code of circom's witness calculator",
    GIVE_CIRCOM,
  ],
  [/^\[(?:package|workspace)\]/m, "a package's manifest, such as Nargo.toml", GIVE_NOIR],
  [
    /^\w{1,200} = (?:"(?:0x)?[\da-f]{0,80}"|\[)/m,
    "a list of inputs, such as Noir's Prover.toml",
    GIVE_NOIR,
  ],
  [
    /snarkJS: /,
    "a log of snarkjs that has no count of constraints",
    "Give the .r1cs, or the output of snarkjs r1cs info.",
  ],
];

export function otherText(source: Source, text: string): Error | undefined {
  const head = text.slice(0, HEAD_LENGTH);
  return refusal(
    source,
    TEXTS.find(([pattern]) => pattern.test(head)),
  );
}

/** A short binary file can pass for text, but then has control characters or undecoded bytes. */
export const unknownText = (source: Source, text: string): Error =>
  /[^\P{Cc}\s]|\ufffd/u.test(text.slice(0, HEAD_LENGTH))
    ? unknownBinary(source)
    : noCircuitIn(source, "this is no circuit that zkgauge reads.", GIVE_ANY, "malformed");
