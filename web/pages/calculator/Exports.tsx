import { type ReactNode, useState } from "react";
import { messageOf } from "../../core/base/errors.ts";
import type { Exportable, ExportFormat } from "../../core/export/export.ts";
import { Downloads } from "../../ui/Downloads.tsx";
import { download, loaded } from "../../ui/site.ts";
import type { Update } from "./link.ts";

interface Props {
  answer: Exportable;
  update: Update;
}

const FILES: [format: ExportFormat, label: string, file: string][] = [
  ["json", "JSON", "zkgauge.json"],
  ["method", "Method sentence", "zkgauge-method.tex"],
  ["bibtex", "BibTeX", "zkgauge.bib"],
];

/** The address may lack the defaults and the dataset's version until something is changed. */
export const fullLink = (update: Update) => async (): Promise<string> => {
  await update({});
  return location.href;
};

/** The buttons that the calculator adds to a row of downloads. */
export function Citations({ answer, update }: Props): ReactNode {
  const [said, say] = useState("");
  const save = async (format: ExportFormat, file: string) => {
    const { exportAs } = await loaded(
      import("../../core/export/export.ts"),
      "The code that makes the file",
    );
    download(file, exportAs(format, { ...answer, url: await fullLink(update)() }) ?? "");
  };
  return (
    <>
      {FILES.map(([format, label, file]) => (
        <button
          key={format}
          type="button"
          className="small"
          onClick={() => save(format, file).catch((error) => say(messageOf(error)))}
        >
          {label}
        </button>
      ))}
      <span className="quiet" aria-live="polite">
        {said}
      </span>
    </>
  );
}

export const Exports = ({ answer, update }: Props): ReactNode => (
  <Downloads table={answer.table} address={fullLink(update)}>
    <Citations answer={answer} update={update} />
  </Downloads>
);
