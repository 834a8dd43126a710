/**
 * The text with a space for each character that is not text. A control character could drive a terminal,
 * a bidirectional override could reverse a figure, and XML forbids lone surrogates and noncharacters.
 */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\n]|[\p{Cs}\p{NChar}\u202a-\u202e\u2066-\u2069]/gu, " ");
