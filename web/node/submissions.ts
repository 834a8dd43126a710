// A folder of submitted records, each named from its content.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { sum } from "d3-array";
import { InputError, messageOf } from "../core/base/errors.ts";
import { printable } from "../core/base/text.ts";
import type { BenchRecord } from "../core/base/types.ts";
import { migrated } from "../core/records/migration.ts";
import { recordText } from "../core/records/records.ts";
import { fingerprint } from "../core/records/submission.ts";
import type { Tally } from "../core/submissions/tally.ts";
import { clearUnfinished, writeAtomically } from "./files.ts";

/** It holds the run's fingerprint. */
export const FILE_NAME = /^submitted-([0-9a-f]{32})\.json$/;
const NO_ROOM = ["ENOSPC", "EDQUOT", "EFBIG"];

export const fingerprintIn = (file: string): string => FILE_NAME.exec(file)?.[1] as string;

export class Submissions {
  readonly #folder: string;
  readonly #maxBytes: number;
  #bytes: number;

  constructor(folder: string, maxBytes = Number.POSITIVE_INFINITY) {
    this.#folder = folder;
    this.#maxBytes = maxBytes;
    try {
      mkdirSync(folder, { recursive: true });
      clearUnfinished(folder);
      // Only a write shows that a disk is read-only or full.
      const probe = join(folder, ".writable");
      writeAtomically(probe, "yes");
      rmSync(probe);
      this.#bytes = sum(this.files(), (file) => statSync(join(folder, file)).size);
    } catch (error) {
      throw new InputError("unavailable", `Cannot keep records in ${folder}: ${messageOf(error)}`);
    }
  }

  /** Whole records only: what a killed write leaves behind has another name. */
  files(): string[] {
    return readdirSync(this.#folder).filter((file) => FILE_NAME.test(file));
  }

  pathOf(file: string): string | undefined {
    const path = join(this.#folder, file);
    return FILE_NAME.test(file) && existsSync(path) ? path : undefined;
  }

  /** Adds every file to a tally. One that someone has damaged is named, and left out. */
  addTo(tally: Tally): void {
    for (const file of this.files()) {
      try {
        const record = migrated(JSON.parse(readFileSync(join(this.#folder, file), "utf8")));
        tally.add(record, fingerprintIn(file));
      } catch (error) {
        console.error(
          printable(`zkgauge: ${file} is left off the Devices tab: ${messageOf(error)}`),
        );
      }
    }
  }

  /** Synchronous, so that concurrent submissions cannot interleave. */
  add(record: BenchRecord): { file: string; status: "added" | "duplicate" | "full" } {
    const file = `submitted-${fingerprint(record)}.json`;
    if (this.pathOf(file)) return { file, status: "duplicate" };
    const text = recordText(record);
    const bytes = this.#bytes + Buffer.byteLength(text);
    if (bytes > this.#maxBytes) return { file, status: "full" };
    try {
      writeAtomically(join(this.#folder, file), text);
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (NO_ROOM.includes(code)) return { file, status: "full" };
      throw error;
    }
    this.#bytes = bytes;
    return { file, status: "added" };
  }
}
