import type { ReactNode } from "react";
import { plural } from "../../core/base/format.ts";
import type { Paper } from "../../core/base/types.ts";
import { libraryLabel } from "../../core/catalog/catalog.ts";
import { DATASETS } from "../../core/catalog/provers.ts";
import type { Publisher } from "../../core/views/method.ts";
import { Citation } from "../../ui/Citation.tsx";
import { siteUrl } from "../../ui/site.ts";

const DOWNLOADS = {
  "dataset.json": "every series of every configuration",
  "dataset.csv": "the same, a row for each size",
  "provers.csv": "prover runs, a row for each phase",
  "index.json": "the index of machines, configurations and their files",
  "provers.json": "prover runs",
  "papers.json": "the publications' figures",
  "record.schema.json": "the JSON Schema of a record",
};

export function Sources({
  papers,
  publishers,
}: {
  papers: Paper[];
  publishers: Publisher[];
}): ReactNode {
  return (
    <>
      <h2>Sources</h2>
      <ul>
        {DATASETS.map(({ id, url, commit, date, library_dates = {}, licence }) => (
          <li key={id}>
            <a href={`${url}/tree/${commit}`}>{id}</a>, at commit {commit.slice(0, 7)}. Measured in{" "}
            {date}.{" "}
            {Object.entries(library_dates).map(
              ([library, added]) => `${libraryLabel(library)} was added in ${added}. `,
            )}
            Licence: {licence ?? "none stated"}.
          </li>
        ))}
        {papers.map(({ id, citation }) => (
          <li key={id}>
            <Citation citation={citation} />
          </li>
        ))}
      </ul>
      <p>
        These projects published runs of their own, which scale costs to laptops, phones and large
        servers.
      </p>
      <ul>
        {publishers.map(({ title, url, licence, runs }) => (
          <li key={title}>
            <a href={url}>{title}</a>: {plural(runs, "run")}. Licence: {licence ?? "none stated"}.
          </li>
        ))}
      </ul>
      <h2>Data</h2>
      <ul>
        {Object.entries(DOWNLOADS).map(([file, content]) => (
          <li key={file}>
            <a href={siteUrl(`data/${file}`)}>{file}</a>: {content}
          </li>
        ))}
      </ul>
    </>
  );
}
