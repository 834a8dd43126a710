// From a circuit's input, as snarkjs takes it, to the values of each named signal.
import { InputError } from "../base/errors.ts";
import { integerOf } from "./integers.ts";

/** Each signal's values, in row-major order. A field of a bus has a name such as `points[2].x`. */
export type Signals = Map<string, bigint[]>;

const isList = (value: unknown): value is Iterable<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && Symbol.iterator in value);

const isBus = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !isList(value);

const holdsBus = (value: unknown): boolean =>
  Array.isArray(value) ? value.some(holdsBus) : isBus(value);

/** The message does not quote the value, which is a secret and would end up in logs. */
function notAnInteger(place: string, value: unknown): InputError {
  const cause = Number.isInteger(value)
    ? "is a number of 2^53 or more, which JavaScript may have rounded. Give it as a string or a bigint"
    : "is not an integer. Give a number, a bigint, or a string of decimal or 0x digits";
  return new InputError("malformed", `The input's signal ${place} ${cause}.`);
}

/** `indices` leads from the signal `name` to `value`. */
function addValues(values: bigint[], value: unknown, name: string, indices: number[]): void {
  if (isList(value)) {
    let index = 0;
    for (const item of value) {
      indices.push(index++);
      addValues(values, item, name, indices);
      indices.pop();
    }
    return;
  }
  const integer = typeof value === "boolean" ? BigInt(value) : integerOf(value);
  if (integer === undefined)
    throw notAnInteger([name, ...indices.map((at) => `[${at}]`)].join(""), value);
  values.push(integer);
}

function addSignals(signals: Signals, name: string, value: unknown): void {
  if (isBus(value)) {
    for (const [field, item] of Object.entries(value))
      addSignals(signals, `${name}.${field}`, item);
  } else if (Array.isArray(value) && holdsBus(value)) {
    for (const [index, item] of value.entries()) addSignals(signals, `${name}[${index}]`, item);
  } else {
    if (signals.has(name))
      throw new InputError("arguments", `The input gives the signal ${name} twice.`);
    const values: bigint[] = [];
    addValues(values, value, name, []);
    signals.set(name, values);
  }
}

export function signalsOf(input: unknown): Signals {
  if (!isBus(input))
    throw new InputError("arguments", "The input must be an object whose keys name the signals.");
  const signals: Signals = new Map();
  for (const [name, value] of Object.entries(input)) addSignals(signals, name, value);
  return signals;
}
