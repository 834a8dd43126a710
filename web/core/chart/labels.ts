// Room for text. Plot neither measures its labels nor keeps them apart.
import { max, sum } from "d3-array";

export const FONT = 12;
export const LINE = 15;

/** In ems, and generous enough for the widest common face, since Node cannot measure text. */
const WIDTHS: [characters: RegExp, width: number][] = [
  [/[ijlI.,:;'|]/, 0.31],
  [/[ ()/ftr-]/, 0.4],
  [/[mwMW@%]|[^\0-\u2fff]/u, 1],
  [/[A-Z≈≥<×^=+*&#]/, 0.76],
];

export const widthOf = (text: string, font = FONT): number =>
  font * sum(text, (character) => WIDTHS.find(([some]) => some.test(character))?.[1] ?? 0.63);

export const widest = (texts: string[], font = FONT): number =>
  max(texts, (text) => widthOf(text, font)) ?? 0;

/** The lines of a text within a width. A word is broken only if it is wider than a line. */
export function wrapped(text: string, width: number, font = FONT): string[] {
  const fits = (line: string) => widthOf(line.trimEnd(), font) <= width + 0.01;
  const words = text.replace(/\s+/g, " ").split(/(?<=[ _/-])/);
  const lines = [""];
  for (const piece of words.flatMap((word) => (fits(word) ? word : [...word]))) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim());
}

/** Where to centre labels so that none overlap. `wanted` is in ascending order, and they must fit. */
export function spread(
  wanted: { y: number; height: number }[],
  top: number,
  bottom: number,
): number[] {
  const pushed = (centres: number[], edge: number, direction: 1 | -1) => {
    const moved = [...centres];
    for (const i of direction > 0 ? moved.keys() : [...moved.keys()].reverse()) {
      const half = (direction * (wanted[i]?.height ?? 0)) / 2;
      moved[i] = (direction > 0 ? Math.max : Math.min)(moved[i] as number, edge + half);
      edge = moved[i] + half;
    }
    return moved;
  };
  const centres = wanted.map(({ y }) => y);
  // Pushing down and pushing up each give a solution. Their mean centres a crowd on its lines.
  const low = pushed(pushed(centres, top, 1), bottom, -1);
  const high = pushed(pushed(centres, bottom, -1), top, 1);
  return low.map((y, i) => (y + (high[i] as number)) / 2);
}
