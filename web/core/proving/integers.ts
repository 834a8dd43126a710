// Integers as snarkjs's JSON writes them, and as WASM modules take them.

const INTEGER = /^(-?)(\d+|0x[\da-f]+|0b[01]+|0o[0-7]+)$/i;

/** The integer that a value is exactly, or `undefined`. A number past 2^53 may have been rounded. */
export function integerOf(value: unknown): bigint | undefined {
  if (typeof value === "bigint") return value;
  if (typeof value === "number") return Number.isSafeInteger(value) ? BigInt(value) : undefined;
  const [, sign, digits] = (typeof value === "string" && INTEGER.exec(value.trim())) || [];
  if (digits === undefined) return undefined;
  return sign ? -BigInt(digits) : BigInt(digits);
}

/** Writes an integer's lowest `bytes` bytes, which must be a multiple of 8, in little-endian order. */
export function writeInteger(view: DataView, start: number, bytes: number, integer: bigint): void {
  for (let at = 0, rest = integer; at < bytes; at += 8, rest >>= 64n)
    view.setBigUint64(start + at, rest, true);
}

/** The integer that these bytes are in little-endian order. */
export const readInteger = (bytes: Uint8Array): bigint =>
  bytes.reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
