import type { Command } from "commander";
import { causeOf, refusalOf } from "../../core/base/errors.ts";
import { plural } from "../../core/base/format.ts";
import type { Refusal, Validation } from "../../core/base/types.ts";
import { isRefused } from "../../core/formula/estimator.ts";
import { loadEstimator, loadValidator } from "../../node/host.ts";
import { open } from "../common/open.ts";
import { jsonOption, print, printJson } from "../common/output.ts";

const refused = (refusal: Refusal): Validation => ({
  kind: refusal.kind,
  errors: [causeOf(refusal)],
  doubts: [],
});

/** A recipe file only defines things, so it is valid if a line that follows it is reached. */
async function validateRecipes(text: string): Promise<Validation> {
  const { estimator, queryOf } = await open({});
  const answer = await estimator.estimate(queryOf(`${text.replace(/^\s*#.*/gm, "")}\n0`));
  return isRefused(answer) ? refused(answer.error) : { errors: [], doubts: [] };
}

/** Nothing, if the text is no snapshot. One whose results do not follow from its measurements is not valid. */
async function validateSnapshot(text: string): Promise<Validation | undefined> {
  const { openSnapshot, readSnapshot } = await import("../../core/formula/snapshot.ts");
  const snapshot = readSnapshot(text);
  if (!snapshot) return undefined;
  loadEstimator();
  const [, changed] = (await openSnapshot(snapshot)).notes;
  return changed ? refused({ ...changed, kind: "invalid" }) : { errors: [], doubts: [] };
}

async function validate(
  paths: string[],
  { json, strict }: { json?: boolean; strict?: boolean },
): Promise<void> {
  const [{ inputFiles, textOf }, { validateDocument }] = await Promise.all([
    import("../../node/input.ts"),
    import("../../core/records/records.ts"),
  ]);
  loadValidator();
  const results: (Validation & { file: string })[] = [];
  for (const file of await inputFiles(paths)) {
    try {
      const text = await textOf(file);
      results.push({
        file: file.path,
        ...(file.path.endsWith(".zkg")
          ? await validateRecipes(text)
          : ((await validateSnapshot(text)) ?? validateDocument(text))),
      });
    } catch (error) {
      results.push({ file: file.path, ...refused(refusalOf(error)) });
    }
  }
  const failed = results.filter(
    ({ errors, doubts }) => errors.length > 0 || (strict && doubts.length > 0),
  );
  if (failed.length > 0) process.exitCode = 1;
  if (json) return printJson(results);
  for (const { file, errors, doubts } of results) {
    for (const error of errors) print(`${file}: ${error}`);
    for (const doubt of doubts) print(`${file}: doubtful: ${doubt}`);
  }
  print(`${results.length - failed.length} of ${plural(results.length, "file")} valid`);
}

export function addValidate(program: Command): void {
  program
    .command("validate")
    .description("check records, and the other files of data/")
    .argument("<file...>", "files or folders, or - for standard input")
    .option("--strict", "count an implausible figure as an error")
    .addOption(jsonOption())
    .addHelpText("after", "\nExample:\n  zkgauge validate --strict laptop.json")
    .action(validate);
}
