/** Views the memory in 8-byte items, since a view of bytes cannot span 4 GiB in every engine. */
export function wipe({ buffer }: WebAssembly.Memory): void {
  new Float64Array(buffer).fill(0);
}
