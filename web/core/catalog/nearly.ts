import leven from "leven";
import { plainName } from "./catalog.ts";

const SHORTEST_ABBREVIATION = 3;

/** Whether a name looks like a misspelling or an abbreviation of a known one. */
export function isNearly(given: string, known: string): boolean {
  const [a, b] = [plainName(given), plainName(known)];
  const letters = (word: string) => [...word].sort().join();
  const isShortened = a.length >= SHORTEST_ABBREVIATION && b.startsWith(a);
  return isShortened || letters(a) === letters(b) || leven(a, b) <= (b.length > 5 ? 2 : 1);
}
