import { listOf, recordOf, valueAt } from '../../core/base/text/values';
import type { JsonObject } from '../../core/base/entries';
import type { SentRequest } from '../../core/languages/data/request';

const TEXT = 'OK';
const MAX_DEPTH = 12;

/** A word, or the least JSON that the output schema allows, so that the program can go on. */
export function replyText({ output }: SentRequest, body: object): string {
  if (output?.schema) return JSON.stringify(sampleOf(output.schema, output.schema, 0));
  const wantsJson = /"type":"json_object"|"responseMimeType":"application\/json"/;
  return wantsJson.test(JSON.stringify(body)) ? '{}' : TEXT;
}

function sampleOf(value: unknown, root: JsonObject, depth: number): unknown {
  if (depth > MAX_DEPTH) return null;
  const schema = recordOf(value);
  const inner = (one: unknown): unknown => sampleOf(one, root, depth + 1);
  if (typeof schema.$ref === 'string')
    return inner(valueAt(root, ...schema.$ref.split('/').slice(1)));
  const [choice] = listOf(schema.anyOf ?? schema.oneOf ?? schema.allOf);
  if (choice) return inner(choice);
  const fixed = schema.const ?? listOf(schema.enum)[0];
  if (fixed !== undefined) return fixed;
  const [type] = [schema.type ?? 'object'].flat().map((one) => String(one).toLowerCase());
  if (type === 'string') return TEXT;
  if (type === 'number' || type === 'integer') return schema.minimum ?? 1;
  if (type === 'boolean') return false;
  if (type === 'array') return depth < MAX_DEPTH / 2 ? [inner(schema.items)] : [];
  if (type !== 'object') return null;
  const properties = recordOf(schema.properties);
  const names = listOf(schema.required).map(String);
  return Object.fromEntries(names.map((name) => [name, inner(properties[name])]));
}
