// Makes the files that `Downloads` offers.
import { slug } from "../core/base/hash.ts";
import type { Table } from "../core/base/table.ts";
import type { Chart } from "../core/chart/types.ts";
import { toLatex } from "../core/export/latex.ts";
import { toPgfplots } from "../core/export/pgfplots.ts";
import { toCsv } from "../core/export/table.ts";
import { download, loaded } from "./site.ts";

/** Twice the picture's size, for dense screens and slides. */
const SCALE = 2;

async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [SCALE * image.width, SCALE * image.height];
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("This browser could not make the PNG. The SVG has the same picture.");
  return png;
}

export async function saveAs(
  format: "SVG" | "PNG" | "CSV" | "LaTeX",
  table: Table,
  chart: Chart | undefined,
  url: string,
): Promise<void> {
  const [name, context] = [slug(chart?.title ?? table.caption), { headline: table.headline, url }];
  if (format === "CSV") return download(`${name}.csv`, toCsv(table.data));
  if (format === "LaTeX")
    return download(`${name}.tex`, chart ? toPgfplots(chart, context) : toLatex(table, url));
  const { chartSvg, tableSvg } = await loaded(import("../core/export/picture.ts"), "The picture");
  const svg = chart ? chartSvg(document, chart, context) : tableSvg(document, table, url);
  download(`${name}.${format.toLowerCase()}`, format === "SVG" ? svg : await toPng(svg));
}
