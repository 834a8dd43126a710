export interface Table {
  caption: string;
  /** What the table shows, in a sentence. */
  headline?: string;
  /** For people: rounded, with units. */
  columns: {
    heading: string;
    isNumeric?: boolean;
    /** Whether it helps to name a row, as the first column does. */
    isName?: boolean;
  }[];
  rows: string[][];
  /** For each row, the columns that are best. */
  best?: number[][];
  /** For each row, each cell's ratio to the best of its column. Pictures of the table shade it by that. */
  ratios?: (number | undefined)[][];
  /** The rows that start a new group. */
  breaks?: number[];
  /** For programs: the same rows with whole figures, in base units. */
  data: Record<string, string | number | undefined>[];
  /** What a mark in the rows means. */
  legend?: string;
  /** Whom to credit for the figures. */
  sources?: string[];
  /** What was left out, or must be known. */
  notes: string[];
}
