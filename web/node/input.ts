// The files that a command is given, as the readers take them.
import { createReadStream, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { relative, sep } from "node:path";
import { sort } from "d3-array";
import { InputError } from "../core/base/errors.ts";
import { checkSize } from "../core/logs/parsing/limits.ts";
import { decode } from "../core/logs/parsing/text.ts";
import type { InputFile } from "../core/logs/parsing/types.ts";
import { filesUnder } from "./files.ts";

export const noSuchFile = (path: string): InputError =>
  new InputError("unavailable", `${path}: there is no such file or folder.`);

/** `check` is given the number of bytes so far, and throws to stop the reading. */
export async function readWhole(
  stream: AsyncIterable<Buffer>,
  check: (size: number) => void,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    check(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function readStream(stream: AsyncIterable<Buffer>, name: string): Promise<InputFile> {
  const bytes = await readWhole(stream, (size) => checkSize(size, name));
  return { path: name, size: bytes.length, bytes: async () => bytes };
}

function onDisk(path: string, name = path): InputFile {
  return {
    path: name.split(sep).join("/"),
    size: statSync(path).size,
    bytes: () => readFile(path),
  };
}

/** A folder's files, with paths from the folder. */
export function folderFiles(folder: string): InputFile[] {
  return filesUnder(folder).map((path) => onDisk(path, relative(folder, path)));
}

/** Folders stand for the files in them, and `-` for standard input. */
export async function inputFiles(paths: string[]): Promise<InputFile[]> {
  const files: InputFile[][] = [];
  for (const path of paths) {
    const status = path === "-" ? undefined : statSync(path, { throwIfNoEntry: false });
    if (path === "-") files.push([await readStream(process.stdin, "standard input")]);
    else if (!status) throw noSuchFile(path);
    else if (status.isFile()) files.push([onDisk(path)]);
    else if (!status.isDirectory()) {
      // A pipe has no size until it is read.
      files.push([await readStream(createReadStream(path), path)]);
    } else {
      const inside = filesUnder(path);
      if (inside.length === 0) throw new InputError("empty", `${path}: the folder is empty.`);
      files.push(inside.map((file) => onDisk(file)));
    }
  }
  return files.flat();
}

/** In the order that they were written, by which the later of two undated records wins. */
export const byAge = (files: InputFile[]): InputFile[] =>
  files.length > 1 ? sort(files, ({ path }) => statSync(path).mtimeMs) : files;

export async function textOf(file: InputFile): Promise<string> {
  checkSize(file.size, file.path);
  return decode(await file.bytes(), file.path);
}

export async function readTextFile(path: string): Promise<string> {
  const [file, other] = await inputFiles([path]);
  if (!file || other)
    throw new InputError("unavailable", `${path} is a folder, where a file is needed.`);
  return textOf(file);
}
