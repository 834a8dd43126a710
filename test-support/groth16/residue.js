// Looks through a WASM memory for what a proof has left in it.

const VALUE_BYTES = 32;
/** The position of a value's most significant 4 bytes. */
const HIGH_WORD = 28;
/** The position of the first value in a .wtns over BN254. */
const VALUES_START = 76;
/** The position of the field's modulus in the same file. */
const MODULUS_START = 28;

/** Counts the witness's full-size values that are in memory as the file has them, at any alignment. */
function valuesIn(memory, wtns) {
  const [file, view] = [new DataView(wtns.buffer, wtns.byteOffset), new DataView(memory.buffer)];
  const secondWordByFirst = new Map();
  for (let at = VALUES_START; at < wtns.length; at += VALUE_BYTES) {
    const [first, second] = [file.getInt32(at + 8), file.getInt32(at + 12)];
    // Small values, and those just below the modulus such as −1, would match the prover's constants.
    const highWord = file.getInt32(at + HIGH_WORD);
    if (highWord !== 0 && highWord !== file.getInt32(MODULUS_START + HIGH_WORD))
      secondWordByFirst.set(first, second);
  }
  const found = new Set();
  for (let at = 0, end = view.byteLength - 8; at <= end; at++) {
    const first = view.getInt32(at);
    if (first !== 0 && secondWordByFirst.get(first) === view.getInt32(at + 4)) found.add(first);
  }
  return found.size;
}

/**
 * Compares a memory with `before`, its 32-bit words before the proof.
 *
 * Only `values` knows how a secret is stored. The other two counts hold for any form, such as
 * Montgomery limbs, SIMD lanes, halves of scalars, their digits, sums of points, or the blinding:
 * - `numbers` counts the places where four of eight neighbouring words are new, and too large to be
 *   an address or a length. Almost any number of 128 bits or more looks like that.
 * - `words` counts all new words that are not 0, and so finds vectors of small values.
 */
export function residueIn(memory, before, wtns) {
  const now = new Int32Array(memory.buffer);
  const [large, addressLimit] = [[], now.byteLength];
  let words = 0;
  for (let at = 0; at < now.length; at++) {
    if (now[at] === 0 || now[at] === before[at]) continue;
    words++;
    if (Math.abs(now[at]) > addressLimit) large.push(at);
  }
  const numbers = large.filter((at, index) => large[index + 3] - at < 8).length;
  return { values: valuesIn(memory, wtns), numbers, words };
}
