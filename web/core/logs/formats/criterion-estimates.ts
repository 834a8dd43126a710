// criterion's `estimates.json`, alone or in a `target/criterion` folder.
import { InputError } from "../../base/errors.ts";
import { fields, number, perIteration } from "../parsing/json.ts";
import { decode } from "../parsing/text.ts";
import type { Entry, InputFile, JsonFormat } from "../parsing/types.ts";

const ESTIMATES = "estimates.json";
const OWN_FILE = /(?:^|\/)(?:report\/[^/]+|(?:estimates|benchmark|sample|tukey)\.json|raw\.csv)$/;

/** The slope where criterion fitted one, else the mean: the figure that its console shows. */
function estimate(document: unknown): Pick<Entry, "ns" | "stddev"> {
  const { slope, Slope, mean, Mean, std_dev, StdDev } = fields(document);
  const point = (statistic: unknown) => number(fields(statistic).point_estimate);
  return { ns: point(slope ?? Slope ?? mean ?? Mean), stddev: point(std_dev ?? StdDev) };
}

function nameFromPath(path: string): string {
  const folders = path.split("/").slice(0, -1);
  if (!path.endsWith(ESTIMATES) || folders.length === 0) return path.split("/").at(-1) ?? path;
  const benchmark = /^(?:new|base)$/.test(folders.at(-1) ?? "") ? folders.slice(0, -1) : folders;
  const root = benchmark.lastIndexOf("criterion");
  return benchmark.slice(root < 0 ? -1 : root + 1).join("/") || ESTIMATES;
}

export const criterionEstimates: JsonFormat = {
  name: "criterion-estimates",
  read(document, output, path) {
    const { ns, stddev } = estimate(document);
    if (Number.isNaN(ns)) return;
    // The file in `change/` has the same name, and only a mean and a median.
    if (Number.isNaN(stddev) || path.endsWith(`change/${ESTIMATES}`)) {
      output.skip(
        "these are criterion's ratios between two runs, not times: use new/estimates.json",
      );
    } else output.add({ name: nameFromPath(path), ns, stddev });
  },
};

/** Whether a file is a benchmark's latest result. `base/` is an older run, and `change/` is ratios. */
export const isLatestEstimate = ({ path }: InputFile): boolean =>
  `/${path}`.endsWith(`/new/${ESTIMATES}`);

/** Whether a file is one of those that criterion keeps beside its results. */
export const isCriterionFile = ({ path }: InputFile): boolean => OWN_FILE.test(path);

export async function readEstimates(files: InputFile[]): Promise<Entry[]> {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const entries: Entry[] = [];
  for (const { path } of files.filter(isLatestEstimate)) {
    const beside = async (name: string) => {
      const file = byPath.get(path.slice(0, -ESTIMATES.length) + name);
      const text = file ? decode(await file.bytes(), file.path) : "{}";
      try {
        return fields(JSON.parse(text));
      } catch {
        throw new InputError("malformed", `${file?.path}: this is cut short, or is not JSON.`);
      }
    };
    // Folder names have lost the characters that a file system forbids.
    const { full_id } = await beside("benchmark.json");
    const { times, iters } = await beside("sample.json");
    const name = typeof full_id === "string" ? full_id : nameFromPath(path);
    const samples = perIteration(times, iters);
    entries.push({ name, ...estimate(await beside(ESTIMATES)), samples });
  }
  return entries;
}
