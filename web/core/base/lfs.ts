// A clone made without Git LFS has a short text, called a pointer, in place of each large file.
import { InputError } from "./errors.ts";
import { formatBytes } from "./format.ts";

/** The specification keeps a pointer below this many bytes. */
const LONGEST_POINTER = 1024;
const FIRST_LINE = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\s/;

/** Throws if the text of the file called `name` is a Git LFS pointer. */
export function refuseLfsPointer(text: string, name: string): void {
  if (text.length > LONGEST_POINTER || !FIRST_LINE.test(text.trimStart())) return;
  const size = /\ssize (\d+)/.exec(text)?.[1];
  const target = size ? `a file of ${formatBytes(Number(size))}` : "a file";
  const brief = `this is a Git LFS pointer to ${target}, and not the file itself. Run \`git lfs pull\` in its repository to download the file.`;
  throw new InputError("unavailable", `${name}: ${brief}`, { brief });
}
