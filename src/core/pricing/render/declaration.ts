import type { Json, JsonObject, ToolDefinition } from '../../base/entries';
import { isSchema } from '../../base/schemas';

/** Stands for any of Gemini's special tokens. It is a private-use character, so no text has it. */
export const SPECIAL_TOKEN = '\ue000';

const isEmpty = (value: Json): boolean =>
  value === '' || (isSchema(value) && Object.keys(value).length === 0);

function written(value: Json): string {
  if (typeof value === 'string') return SPECIAL_TOKEN + value + SPECIAL_TOKEN;
  if (Array.isArray(value)) return `[${value.map(written).join()}]`;
  return isSchema(value) ? members(value) : String(value);
}

function members(object: JsonObject): string {
  const kept = Object.entries(object).filter(
    ([key, value]) =>
      !(key === 'additionalProperties' && value === false) &&
      !((key === 'description' || key === 'properties') && isEmpty(value)),
  );
  const texts = kept.map(([key, value]) => {
    return `${key}:${written(key === 'type' && typeof value === 'string' ? value.toUpperCase() : value)}`;
  });
  return `{${texts.join()}}`;
}

/** The form that reproduces Gemini 3's reported counts. References stay as written. */
export function renderDeclaration({ name, description, inputSchema }: ToolDefinition): string {
  const body = members({ description, parameters: inputSchema });
  return `${SPECIAL_TOKEN}declaration:${name}${body}${SPECIAL_TOKEN}`;
}

/** The closest form that we know to Gemini 2.5's. */
export function renderCompact({ name, description, inputSchema }: ToolDefinition): string {
  return JSON.stringify({ name, description, parameters: inputSchema });
}
