import leven from "leven";
import { plainName } from "./catalog.ts";

const SHORTEST_ABBREVIATION = 3;

const letters = (name: string) => [...plainName(name)].sort().join("");

/** Whether two names have the same letters and digits, in any order. */
export const isAnagram = (a: string, b: string): boolean => letters(a) === letters(b);

/** Whether a name looks like a misspelling or an abbreviation of a known one. */
export function isNearly(given: string, known: string): boolean {
  const [a, b] = [plainName(given), plainName(known)];
  const isShortened = a.length >= SHORTEST_ABBREVIATION && b.startsWith(a);
  return isShortened || isAnagram(given, known) || leven(a, b) <= (b.length > 5 ? 2 : 1);
}
