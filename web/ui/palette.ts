import { printColour } from "../core/chart/palette.ts";

/** A print colour, lightened in the dark theme. */
export const screenColour = (place: number): string =>
  `color-mix(in oklab, ${printColour(place)}, white var(--lift))`;
