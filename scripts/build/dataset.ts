// The files under the site's data/ and submissions/. With the argument `backtests`, those that it can start without.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readSources, readSubmissions } from "../ingest/sources.ts";
import { inRoot } from "../tools/paths.ts";
import { asScript } from "../tools/process.ts";
import { upstreamFolder } from "../tools/upstream.ts";
import { noticeText } from "./notices.ts";
import { writeBacktests, writeDataset, writeRecordSchema } from "./write-dataset.ts";
import { writeSubmissions } from "./write-submissions.ts";

await asScript(async () => {
  const [folder, sources] = [inRoot("dist/site/data"), await readSources(upstreamFolder())];
  if (process.argv[2] === "backtests") {
    writeRecordSchema(folder);
    return writeBacktests(folder, sources);
  }
  for (const line of [...sources.skipped, ...sources.doubts]) console.error(`  ${line}`);
  writeDataset(folder, sources);
  await writeSubmissions(inRoot("dist/site"), sources.records, readSubmissions());
  writeFileSync(join(folder, "NOTICE.txt"), noticeText(upstreamFolder()));
});
