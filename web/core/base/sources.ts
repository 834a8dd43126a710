// How a figure's sources are written. A source is a title and then a place in it, as in "zkalc: bn254.json".

const BETWEEN_SOURCES = "; ";

/** The source of a figure that rests on several, with each of them once. */
export const joinSources = (sources: string[]): string =>
  [...new Set(sources)].join(BETWEEN_SOURCES);

export const sourceTitle = (source: string): string => source.split(": ")[0] ?? "";

/** Each title once, without the places. A source may be several that were joined. */
export function sourceTitles(sources: string[]): string[] {
  const each = sources.flatMap((source) => source.split(BETWEEN_SOURCES));
  return [...new Set(each.map(sourceTitle))];
}
