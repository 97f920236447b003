import type { Json, JsonObject, ToolDefinition } from '../../entries';
import { isObject } from './schema';

function comment(text: Json | undefined): string {
  return typeof text === 'string' && text ? `// ${text}\n` : '';
}

function members(schema: JsonObject): string {
  if (!isObject(schema.properties)) return '';
  const required = new Set(Array.isArray(schema.required) ? schema.required : []);
  return Object.entries(schema.properties)
    .map(([name, property]) => {
      const { description, default: fallback } = isObject(property) ? property : ({} as JsonObject);
      const tail = fallback === undefined ? '' : ` // default: ${JSON.stringify(fallback)}`;
      return `${comment(description)}${name}${required.has(name) ? '' : '?'}: ${typeOf(property)},${tail}\n`;
    })
    .join('');
}

function typeOf(schema: Json | undefined): string {
  if (!isObject(schema)) return 'any';
  if (Array.isArray(schema.enum)) return schema.enum.map((v) => JSON.stringify(v)).join(' | ');
  const options = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(options)) return options.map(typeOf).join(' | ');
  if (schema.type === 'array') return `${typeOf(schema.items)}[]`;
  if (isObject(schema.properties)) return `{\n${members(schema)}}`;
  if (schema.type === 'integer') return 'number';
  return typeof schema.type === 'string' ? schema.type : 'any';
}

/** One member of the `functions` namespace, as OpenAI's models see it. */
export function renderNamespace({ name, description, inputSchema }: ToolDefinition): string {
  const body = members(inputSchema);
  return `${comment(description)}type ${name} = (${body && `_: {\n${body}}`}) => any;\n\n`;
}
