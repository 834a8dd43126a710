// What the build has left for judging submissions, and the submissions that it was built with.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { EXPECTED_FILE, type Expected } from "../core/submissions/expected.ts";
import { TALLY_FILE, Tally } from "../core/submissions/tally.ts";
import { requireBuilt, SITE } from "./host.ts";

const read = (site: string, file: string) =>
  JSON.parse(readFileSync(requireBuilt(join(site, "data", file)), "utf8"));

export const builtExpected = (site = SITE): Expected[] => read(site, EXPECTED_FILE);

export const builtTally = (site = SITE): Tally =>
  new Tally(builtExpected(site), read(site, TALLY_FILE));
