export function ensure<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  let value = map.get(key);
  if (value === undefined && !map.has(key)) map.set(key, (value = make()));
  return value as Value;
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Key, Value>(
  values: Iterable<Value>,
  keyOf: (value: Value) => Key,
): Map<Key, [Value, ...Value[]]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) ensure(groups, keyOf(value), () => []).push(value);
  return groups as Map<Key, [Value, ...Value[]]>;
}

/** One value for each key: its last, in the place of its first. */
export function uniqueBy<Value>(
  values: readonly Value[],
  keyOf: (value: Value) => unknown,
): Value[] {
  return [...new Map(values.map((value) => [keyOf(value), value])).values()];
}

export function increase<Key>(map: Map<Key, number>, key: Key, by: number): void {
  map.set(key, (map.get(key) ?? 0) + by);
}

/** A table's own entry, and never one that every object inherits, such as `constructor`. */
export function ownEntry<Value>(table: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}
