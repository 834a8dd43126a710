// Parts of English sentences.

/** Each item once: "a, b, and c". */
export const listed = (items: string[]): string => new Intl.ListFormat("en").format(new Set(items));

export const capitalised = (text: string): string =>
  text.replace(/^./, (first) => first.toUpperCase());
