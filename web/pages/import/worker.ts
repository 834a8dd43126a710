// Reads logs off the page's thread, with the readers that the command uses. The log stays here, and
// the page gets only as much of it as it shows.
import { expose } from "comlink";
import { sort } from "d3-array";
import initRecords from "#generated/records/index.js";
import { InputError, refusalOf } from "../../core/base/errors.ts";
import { formatCount } from "../../core/base/format.ts";
import type { Refusal } from "../../core/base/types.ts";
import { toCsv } from "../../core/export/table.ts";
import { entryRows, meaningText } from "../../core/logs/describe.ts";
import { type Mapped, mapEntries } from "../../core/logs/mapping.ts";
import type { InputFile, Log, ReadOptions } from "../../core/logs/parsing/types.ts";
import { joinLogs, logsAmong, readLog } from "../../core/logs/read.ts";
import {
  type Details,
  inRun,
  recordInFile,
  toRecord,
  unusedFiles,
} from "../../core/logs/record.ts";
import type { Rule } from "../../core/logs/rules.ts";
import { runsOf } from "../../core/logs/runs.ts";
import { parseRecord } from "../../core/records/records.ts";

export interface Picked {
  path: string;
  blob: Blob;
}

export interface Mapping extends Pick<ReadOptions, "sizes"> {
  rules: Rule[];
}

export interface Preview {
  format: string;
  runs: string[];
  total: number;
  leftOut: number;
  /** The library that the names give away, and whether any lacks a curve. */
  library?: string;
  needsCurve: boolean;
  /** A size that could be an exponent, if there is one. */
  doubtedSize?: number;
  rows: { name: string; ns: number; meaning: string; isLeftOut: boolean }[];
  /** The page that the rows are of, from 0, and how many rows come before it. */
  page: number;
  before: number;
  /** Sentences about the files that give no figure, and the lines that were skipped. */
  unused: string[];
  skipped: string[];
}

/** What the visitor has said about each file, by its path. */
export type Answers = Record<string, ReadOptions>;

export interface Reading {
  /** The files that are records already, oldest first. */
  records: (Imported & { path: string })[];
  hasLog: boolean;
  refused: { path: string; refusal: Refusal }[];
}

export type Imported = ReturnType<typeof parseRecord>;

const SHOWN = 100;

let log: Log;
let cached: { key: string; mapped: Mapped[] } | undefined;

function mapped({ rules, sizes }: Mapping): Mapped[] {
  const key = JSON.stringify([rules, sizes]);
  if (cached?.key !== key) cached = { key, mapped: mapEntries(log.entries, rules, sizes) };
  return cached.mapped;
}

async function recordOf([file, other]: InputFile[]): Promise<Imported | undefined> {
  const json = file && !other && (await recordInFile(file));
  return json ? parseRecord(json, file.path) : undefined;
}

/** Reads each file apart, so that a refusal spoils no other. The logs are kept, as one, for the calls below. */
async function read(picked: Picked[], answers: Answers): Promise<Reading> {
  await initRecords().catch(() => {
    throw new InputError(
      "unavailable",
      "The validator's .wasm file could not be loaded. Check the connection, and try again.",
    );
  });
  const files = picked.map(({ path, blob }) => ({
    path,
    size: blob.size,
    bytes: async () => new Uint8Array(await blob.arrayBuffer()),
  }));
  const logs: Log[] = [];
  const reading: Reading = { records: [], hasLog: false, refused: [] };
  for (const own of logsAmong(files)) {
    const { path } = own[0] as InputFile;
    try {
      const imported = await recordOf(own);
      if (imported) reading.records.push({ ...imported, path });
      else logs.push(await readLog(own, answers[path]));
    } catch (error) {
      reading.refused.push({ path, refusal: refusalOf(error) });
    }
  }
  [log, cached] = [joinLogs(logs), undefined];
  const records = sort(reading.records, ({ record }) => record.recorded_at ?? "");
  return { ...reading, records, hasLog: logs.length > 0 };
}

const api = {
  read,

  preview(mapping: Mapping, run: string, wantedPage: number): Preview {
    const chosen = inRun(mapped(mapping), run);
    const leftOut = chosen.filter(({ reason }) => reason);
    // What needs the visitor's attention comes first, where there are several pages.
    const ordered =
      chosen.length <= SHOWN ? chosen : [...leftOut, ...chosen.filter(({ reason }) => !reason)];
    const page = Math.min(wantedPage, Math.floor(Math.max(chosen.length - 1, 0) / SHOWN));
    const shown = ordered.slice(page * SHOWN, (page + 1) * SHOWN);
    const unlisted = log.skipped.length - SHOWN;
    return {
      format: log.format,
      runs: runsOf(log.entries).slice(0, SHOWN),
      total: chosen.length,
      leftOut: leftOut.length,
      library: chosen.find(({ library }) => library)?.library,
      needsCurve: chosen.some(({ operation, curve }) => operation && !curve),
      doubtedSize: chosen.find(({ isSizeInDoubt }) => isSizeInDoubt)?.size,
      rows: shown.map((one) => ({
        name: one.entry.name,
        ns: one.entry.ns,
        meaning: one.isSizeInDoubt ? "left out until you say what its size is" : meaningText(one),
        isLeftOut: one.reason !== undefined,
      })),
      page,
      before: page * SHOWN,
      unused: new Set(log.entries.map(({ file }) => file)).size > 1 ? unusedFiles(log, chosen) : [],
      skipped: [
        ...log.skipped.slice(0, SHOWN).map((skipped) => `Skipped ${skipped}`),
        ...(unlisted > 0 ? [`Skipped ${formatCount(unlisted)} more.`] : []),
      ],
    };
  },

  record: (mapping: Mapping, details: Details): Imported => toRecord(log, mapped(mapping), details),
  csv: (mapping: Mapping): string => toCsv(entryRows(mapped(mapping))),
};

export type Reader = typeof api;

expose(api);
