import type { JsonObject, Residue, ToolDefinition } from '../base/entries';
import { isSchema, NamedSchemas, tablesOf } from '../base/schemas';
import type { NamedSchema } from '../base/schemas';
import { compareText, firstFew } from '../base/text/format';
import type { Cost, Measures, ToolPart } from './pricer';

const MOST_NAMED = 4;

/** A first parameter, so that a real one is not charged for the brackets around them all. */
const STUB = { '': { description: 'a' } };

export function residue(definition: ToolDefinition, keeps: Residue, price: Measures): Cost {
  if (keeps === 'nothing') return price.description('');
  if (keeps === 'name') return price.description(definition.listedAs ?? definition.name);
  const [kept, whole] = [price.tool({ ...definition, inputSchema: {} }), price.tool(definition)];
  return kept.tokens <= whole.tokens ? kept : whole;
}

/**
 * Each part is what it adds to a bare tool, so the work grows with the tool's size and not with
 * its square. A named schema is charged to the first parameter that uses it. What is left is
 * structure: the wrapper and `required`.
 */
export function breakdown(definition: ToolDefinition, price: Measures): ToolPart[] {
  const { name, description, inputSchema } = definition;
  const bare = (text: string, properties: JsonObject, used: NamedSchema[] = []): number =>
    price.tool({ name: 'a', description: text, inputSchema: { ...tablesOf(used), properties } })
      .tokens;
  const [named, charged] = [new NamedSchemas(inputSchema), new Set<NamedSchema>()];
  const base = bare('', STUB);
  const properties = isSchema(inputSchema.properties) ? inputSchema.properties : {};

  const parts: ToolPart[] = [
    { label: 'name', role: 'name', tokens: price.description(name).tokens },
    { label: 'description', role: 'description', tokens: bare(description, STUB) - base },
    ...Object.entries(properties).map(([label, schema]): ToolPart => {
      const tokens =
        bare('', { ...STUB, [label]: schema }, named.reachedFrom(schema, charged)) - base;
      return { label, role: 'parameter', tokens };
    }),
  ];
  const unused = named.unused();
  if (unused.length > 0) {
    const names = unused.map((one) => one.name);
    const label = `unused definitions (${firstFew(names, MOST_NAMED)})`;
    parts.push({ label, role: 'unused', tokens: bare('', STUB, unused) - base });
  }
  return settle(parts, price.tool(definition).tokens)
    .filter((part) => part.tokens > 0 || part.role === 'parameter')
    .sort((a, b) => b.tokens - a.tokens || compareText(a.label, b.label));
}

/** Parts priced alone are each rounded, so they can overshoot: they then shrink in proportion. */
function settle(parts: ToolPart[], total: number): ToolPart[] {
  const sum = (list: ToolPart[]): number => list.reduce((all, part) => all + part.tokens, 0);
  const positive = parts.map((part) => ({ ...part, tokens: Math.max(0, part.tokens) }));
  const scale = Math.min(1, total / Math.max(1, sum(positive)));
  const fitted = positive.map((part) => ({ ...part, tokens: Math.floor(part.tokens * scale) }));
  return [...fitted, { label: 'structure', role: 'structure', tokens: total - sum(fitted) }];
}
