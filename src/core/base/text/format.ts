/** A whole number with thousands separators, the same in every locale. Intl is slow to start. */
export function whole(value: number): string {
  const digits = String(Math.round(value) || 0);
  return digits.length > 3 ? digits.replace(/\B(?=(\d{3})+$)/g, ',') : digits;
}

export function signed(tokens: number): string {
  return `${tokens > 0 ? '+' : tokens < 0 ? '−' : ''}${whole(Math.abs(tokens))}`;
}

export function plural(count: number, noun: string): string {
  return `${whole(count)} ${noun}${Math.round(count) === 1 ? '' : 's'}`;
}

/** Such as "a, b, c and 2 more". */
export function firstFew(names: string[], most: number): string {
  const more = names.length > most ? ` and ${whole(names.length - most)} more` : '';
  return names.slice(0, most).join(', ') + more;
}

/** Such as "a, b and c". */
export function inWords(names: string[], conjunction = 'and'): string {
  return [names.slice(0, -1).join(', '), names.at(-1)].filter(Boolean).join(` ${conjunction} `);
}

/** Orders by code unit, so that stored files don't depend on the machine's locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** In UTC, as YYYY-MM-DD. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

/** At most `length` characters, ending in an ellipsis where some were cut. */
export function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  return length < 1 ? '' : `${cutAt(text, length - 1)}…`;
}

/** The start of a text, never ending in half a character. */
export function cutAt(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}

/** Unlike `decodeURIComponent`, it takes a stray `%` as it is. */
export function percentDecoded(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (run) => new URLSearchParams(`=${run}`).get('') ?? run);
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** `addHTTPTool` gives add, http and tool. */
export function wordsInName(name: string): string[] {
  return (name.slice(0, 300).match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) =>
    word.toLowerCase(),
  );
}
