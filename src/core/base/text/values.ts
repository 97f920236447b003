import type { Json, JsonObject } from '../entries';

// Configs and logs are other programs' files: a value of the wrong type reads as absent.

/** Undefined where the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function recordOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function stringsOf(value: unknown): string[] {
  return listOf(value).filter((item) => typeof item === 'string');
}

/** The value at a path of keys in parsed data. */
export function valueAt(data: unknown, ...keys: (string | number)[]): Json | undefined {
  for (const key of keys) {
    if (typeof data !== 'object' || data === null || !Object.hasOwn(data, key)) return undefined;
    data = (data as JsonObject)[key];
  }
  return data as Json | undefined;
}

/** For plain data. The order of keys counts, as it does for a price. */
export function areEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return false;
  const [ours, theirs] = [Object.keys(a), Object.keys(b)];
  return (
    Array.isArray(a) === Array.isArray(b) &&
    ours.length === theirs.length &&
    ours.every(
      (key, at) => key === theirs[at] && areEqual(Reflect.get(a, key), Reflect.get(b, key)),
    )
  );
}
