import { LRUCache } from 'lru-cache';
import type { ToolDefinition } from '../../base/entries';

const known = new LRUCache<string, ToolDefinition>({
  max: 2_000,
  maxSize: 2_000_000,
  sizeCalculation: (definition, key) => key.length + JSON.stringify(definition).length,
});

/** Prices are cached by a definition's identity, so an unchanged tool keeps the object it had. */
export function reused(file: string, definition: ToolDefinition): ToolDefinition {
  const key = `${file}#${definition.name}`;
  const before = known.get(key);
  const isSame =
    before?.description === definition.description &&
    (before.inputSchema === definition.inputSchema ||
      JSON.stringify(before.inputSchema) === JSON.stringify(definition.inputSchema));
  if (isSame) return before;
  known.set(key, definition);
  return definition;
}
