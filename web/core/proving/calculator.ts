// Runs the witness calculator that circom 2 compiles to WASM, and writes its result as a .wtns.
import { InputError, messageOf } from "../base/errors.ts";
import { formatCount, plural } from "../base/format.ts";
import { emptyWtns } from "../compiled/wtns.ts";
import { readInteger, writeInteger } from "./integers.ts";
import type { Signals } from "./signals.ts";
import { wipe } from "./wipe.ts";

/** Field elements pass in and out through one slot of the memory, which circom calls "shared". */
interface Exports {
  memory: WebAssembly.Memory;
  init(sanityCheck: number): void;
  getSharedRWMemoryStart(): number;
  getFieldNumLen32(): number;
  getRawPrime(): void;
  getInputSize(): number;
  /** A signal is known only by the two halves of its name's hash. */
  getInputSignalSize(high: number, low: number): number;
  /** Setting the last value of the last signal runs the circuit. */
  setInputSignal(high: number, low: number, index: number): void;
  getWitnessSize(): number;
  getWitness(wire: number): void;
  getMessageChar(): number;
}

const NEEDED: (keyof Exports)[] = ["memory", "getSharedRWMemoryStart", "getInputSignalSize"];

/** The codes that the module passes to `exceptionHandler`. */
const [TOO_MANY_SET, ALREADY_SET, ASSERTION_FAILED, OUT_OF_MEMORY] = [2, 3, 4, 5];

/** Takes each line that the circuit's `log` statements print. */
export type Log = (line: string) => void;

/** The halves of a name's 64-bit FNV-1a hash. */
function hashOf(name: string): [high: number, low: number] {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(name))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return [Number(hash >> 32n), Number(BigInt.asUintN(32, hash))];
}

/** The shared slot. A view of it is valid only until the memory next grows. */
const slotOf = (circuit: Exports) =>
  new Uint8Array(
    circuit.memory.buffer,
    circuit.getSharedRWMemoryStart(),
    4 * circuit.getFieldNumLen32(),
  );

function nextMessage(circuit: Exports): string {
  const bytes: number[] = [];
  for (let byte = circuit.getMessageChar(); byte !== 0; byte = circuit.getMessageChar())
    bytes.push(byte);
  return new TextDecoder().decode(Uint8Array.from(bytes));
}

/** `trace` names the templates and the lines that were running, from the innermost. */
function stoppedBy(code: number, trace: string[]): InputError {
  if (code === ASSERTION_FAILED)
    return new InputError("unsatisfied", `Assert Failed. ${trace.join("\n")}`.trim());
  if (code === OUT_OF_MEMORY)
    return new InputError("limit", "The witness calculator ran out of memory.");
  if (code === TOO_MANY_SET || code === ALREADY_SET)
    return new InputError("arguments", "The input gives a bus both whole and by its fields.");
  const message = `The circuit's code failed with circom's error ${code}. ${trace.join("\n")}`;
  return new InputError("malformed", message.trim());
}

async function instantiate(module: WebAssembly.Module, log: Log): Promise<Exports> {
  const trace: string[] = [];
  const words: string[] = [];
  const runtime = {
    exceptionHandler(code: number) {
      throw stoppedBy(code, trace);
    },
    printErrorMessage: () => trace.push(nextMessage(circuit)),
    writeBufferMessage() {
      const text = nextMessage(circuit);
      if (text === "\n") log(words.splice(0).join(" "));
      else words.push(text);
    },
    showSharedRWMemory: () => words.push(String(readInteger(slotOf(circuit)))),
  };
  const { exports } = await WebAssembly.instantiate(module, { runtime });
  const circuit = exports as unknown as Exports;
  return circuit;
}

/** With a value missing, the circuit would never run, and the witness would be all zeros. */
function checkSizes(circuit: Exports, signals: Signals): void {
  let given = 0;
  for (const [name, { length }] of signals) {
    const size = circuit.getInputSignalSize(...hashOf(name));
    if (size <= 0 && length > 0)
      throw new InputError("unknown_name", `The circuit has no input signal ${name}.`);
    if (size > 0 && size !== length)
      throw new InputError(
        "arguments",
        `The signal ${name} takes ${plural(size, "value")}, but the input gives ${formatCount(length)}.`,
      );
    given += length;
  }
  const needed = circuit.getInputSize();
  if (given >= needed) return;
  const names = signals.size > 0 ? `only ${[...signals.keys()].join(", ")}` : "no signal";
  throw new InputError(
    "arguments",
    `A signal is missing: the circuit takes ${plural(needed, "value")}, but the input gives ${formatCount(given)}. It has ${names}. A witness calculator does not record its signals' names, so compare with the circuit's main template.`,
  );
}

function setInputs(circuit: Exports, signals: Signals, prime: bigint): void {
  const { buffer, byteOffset, length } = slotOf(circuit);
  const view = new DataView(buffer);
  for (const [name, values] of signals) {
    const [high, low] = hashOf(name);
    for (const [index, value] of values.entries()) {
      const rest = value % prime;
      writeInteger(view, byteOffset, length, rest < 0n ? rest + prime : rest);
      circuit.setInputSignal(high, low, index);
    }
  }
}

/** Copies each value straight from the slot, which saves a call into the module for each word. */
function readWitness(circuit: Exports, prime: Uint8Array): Uint8Array {
  const wires = circuit.getWitnessSize();
  const { file, values } = emptyWtns(prime, wires);
  const { buffer, byteOffset, length } = slotOf(circuit);
  const [slot, words] = [new Uint32Array(buffer, byteOffset, length / 4), length / 4];
  const { getWitness } = circuit;
  for (let wire = 0, at = 0; wire < wires; wire++) {
    getWitness(wire);
    for (let word = 0; word < words; word++) values[at++] = slot[word] as number;
  }
  return file;
}

/** The module has no state, so it can be kept for any number of witnesses. */
export async function compileCalculator(code: Uint8Array): Promise<WebAssembly.Module> {
  const module = await WebAssembly.compile(code as BufferSource).catch((error) => {
    const message = `The witness calculator is not a valid .wasm file: ${messageOf(error)}`;
    throw new InputError("malformed", message);
  });
  const names = WebAssembly.Module.exports(module).map(({ name }) => name);
  if (NEEDED.every((name) => names.includes(name))) return module;
  throw new InputError(
    "unsupported",
    "The .wasm file is not a witness calculator, or is from circom 1 or an early circom 2. Compile the circuit again with a current circom.",
  );
}

/** The bytes of a .wtns. Each call has a memory of its own, which it wipes before it settles. */
export async function calculateWitness(
  module: WebAssembly.Module,
  signals: Signals,
  log: Log,
): Promise<Uint8Array> {
  let circuit: Exports | undefined;
  try {
    circuit = await instantiate(module, log);
    checkSizes(circuit, signals);
    circuit.getRawPrime();
    const prime = slotOf(circuit).slice();
    circuit.init(0);
    setInputs(circuit, signals, readInteger(prime));
    return readWitness(circuit, prime);
  } catch (error) {
    if (error instanceof InputError) throw error;
    // Once the circuit runs, a trap comes from its arithmetic, such as an integer division by zero.
    const isTrap = circuit && error instanceof WebAssembly.RuntimeError;
    const kind = isTrap ? "unsatisfied" : error instanceof RangeError ? "limit" : "malformed";
    throw new InputError(kind, `The circuit's code failed: ${messageOf(error)}.`);
  } finally {
    if (circuit) wipe(circuit.memory);
  }
}
