// Compiles what the exports write, where pdfLaTeX is installed.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findOnPath } from "../scripts/tools/process.ts";

export const HAS_LATEX = findOnPath(["pdflatex"], process.env) !== undefined;
export const needsLatex = (title) =>
  HAS_LATEX ? title : `${title} (skipped: pdflatex is not installed)`;

export const HAS_PGFPLOTS = HAS_LATEX && spawnSync("kpsewhich", ["pgfplots.sty"]).status === 0;

/** The errors of a document that has these parts, and no package but booktabs. */
export function latexErrors(...parts) {
  const { status, stdout } = compiled("booktabs", parts);
  return status === 0 ? [] : (stdout.match(/^!.*/gm) ?? [stdout]);
}

/** What pdfLaTeX makes of a document that has these packages and parts. */
export function compiled(packages, parts) {
  const cwd = mkdtempSync(join(tmpdir(), "zkgauge-"));
  const lines = [
    String.raw`\documentclass{article}\usepackage{${packages}}\begin{document}`,
    ...parts,
    String.raw`\end{document}`,
  ];
  writeFileSync(join(cwd, "paper.tex"), lines.join("\n"));
  const { status, stdout } = spawnSync(
    "pdflatex",
    ["-interaction=nonstopmode", "-no-shell-escape", "paper.tex"],
    { cwd, encoding: "utf8" },
  );
  rmSync(cwd, { recursive: true });
  return { status, stdout };
}
