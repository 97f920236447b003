/**
 * Words that only a reader of our docs or our source would know, and that nothing on screen may use.
 * Ids, codes, flags and config keys keep their names, and stand in backticks or in capitals.
 */
const JARGON = [
  /\bsurfaces?\b/i,
  /\bhosts?\b/i,
  /\b(?:re-?|un)?pin(?:s|ned|ning)?\b/i,
  /\b(?:raise|lower) (?:the )?budgets?\b/i,
  /\bcold\b/i,
  /\b(?:rungs?|ladder)\b/i,
  /\bpreambles?\b/i,
  /\bcatalogs?\b/i,
  /\bbills?\b/i,
  /\buse unknown\b/i,
  /\bin full\b/i,
  /\bTools of this project\b/,
  /\billustration\b/i,
  /÷/,
  /\b(?:ledger|ratchet|tied)\b/i,
];

/** Code, links' addresses, flags, quoted config keys, and ids such as `host:codex`. */
const NOT_PROSE =
  /```[\s\S]*?```|`[^`\n]*`|\]\([^)]*\)|--[a-z-]+|\bhost:[\w@/.-]+|"(?:surfaces|host|cold)"|footprint pin\b/g;

/** The jargon in a text that users are shown. */
export function jargonIn(text: string): string[] {
  const prose = text.replace(NOT_PROSE, ' ');
  return JARGON.flatMap((word) => word.exec(prose)?.[0] ?? []);
}
