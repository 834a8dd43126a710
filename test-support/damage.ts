// Damaged copies of iden3's files.

/** Where a BN254 key's counts of wires, public signals and rows start in its header. */
export const HEADER_COUNTS = 72;

/** The start and the end of a section's contents. */
export function spanOf(file, number) {
  const view = new DataView(file.buffer, file.byteOffset);
  const u32 = (at) => view.getUint32(at, true);
  let at = 12;
  while (u32(at) !== number) at += 12 + u32(at + 4);
  return [at + 12, at + 12 + u32(at + 4)];
}

/** A copy in which `change` has had one section. */
export function damaged(file, number, change) {
  const copy = Buffer.from(file);
  change(copy.subarray(...spanOf(copy, number)));
  return copy;
}

/** A copy in which a section ends with this many more zero bytes. */
export function extended(file, number, bytes) {
  const [start, end] = spanOf(file, number);
  const copy = Buffer.concat([file.subarray(0, end), Buffer.alloc(bytes), file.subarray(end)]);
  copy.writeUInt32LE(end - start + bytes, start - 8);
  return copy;
}

/** Flips one bit. A negative position counts from the section's end. */
export const flip = (at) => (section) => {
  section[(at + section.length) % section.length] ^= 1;
};
