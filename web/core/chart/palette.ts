import { shortHash } from "../base/hash.ts";
import { atAnyVersion, CURVES, LIBRARIES, MACHINES } from "../catalog/catalog.ts";
import type { Look } from "./types.ts";

/** After Okabe and Ito's colours for colour blindness, and then Paul Tol's. */
export const PALETTE: string[] = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#b8860b",
  "#56a0d3",
  "#555555",
  "#882255",
  "#332288",
  "#117733",
  "#999933",
  "#44aa99",
  "#ddcc77",
  "#661100",
];

/** A place in a catalogue's list. What the list lacks gets one from its name. */
export function placeIn(catalogue: { id: string }[], id: string): number {
  const known = catalogue.findIndex((entry) => entry.id === id);
  return known < 0 ? Number.parseInt(shortHash(id).slice(0, 6), 16) : known;
}

/** The libraries of one curve differ in colour, and so do the curves of one library. */
export function arithmeticLook({ library, curve }: { library: string; curve: string }): Look {
  const marker = placeIn(LIBRARIES, library);
  return { colour: placeIn(LIBRARIES, atAnyVersion(library)) + placeIn(CURVES, curve), marker };
}

export function machineLook(id: string): Look {
  const place = placeIn(MACHINES, id);
  return { colour: place, marker: Math.floor(place / PALETTE.length) + place };
}

/** A figure that is this many times the best, or more, has the last shade. */
const WORST_RATIO = 16;

/** The hue of a table's cell, in OKLCH: green for the best figure, through yellow, to red. */
export const hueOfRatio = (ratio: number): number =>
  Math.round(150 - 125 * Math.sqrt(Math.min(Math.log(ratio) / Math.log(WORST_RATIO), 1)));

/** A library has the same colour on every chart. */
export function libraryColour(id: string): number {
  const known = LIBRARIES.findIndex((library) => library.id === id);
  return known < 0 ? Number.parseInt(shortHash(id), 16) % PALETTE.length : known;
}
