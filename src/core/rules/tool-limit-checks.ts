import { oncePer } from '../base/cache';
import type { Code } from '../base/codes';
import type { JsonObject, ToolEntry } from '../base/entries';
import { whole } from '../base/text/format';
import { isRecord, recordOf } from '../base/text/values';
import type { ToolLimits } from '../hosts/mcp-facts';

/** A host or an API that a tool is sent through. */
export interface Receiver extends ToolLimits {
  title: string;
  /** Characters that it keeps of a description. */
  text?: number;
  /** The name that it gives the tool. */
  nameOf(tool: string): string;
}

export interface Breach {
  /** Completes "NAME …". */
  fact: string;
  /** What the receiver does about it. The same for every tool. */
  outcome: string;
  remedy: string;
}

interface Check {
  code: Code;
  breach(tool: ToolEntry, receiver: Receiver): Breach | undefined;
}

const COMBINATORS = ['anyOf', 'oneOf', 'allOf'];

const ROOT_OUTCOMES = {
  flattened: 'merges the branches into one object, so the model is not told of the choice',
  removed: 'removes it, so the model never sees its branches',
  refused: 'refuses a request with such a tool',
};

/** The limits of one tool. docs/diagnostics.md gives each one's source. */
export const CHECKS: Check[] = [
  {
    code: 'TOOL_TEXT_TRUNCATED',
    breach({ definition: { description } }, { title, text = Infinity }) {
      if (description.length <= text) return undefined;
      return {
        fact: `has a description of ${whole(description.length)} characters`,
        outcome: `${title} cuts it at ${whole(text)}`,
        remedy: 'Shorten it, or put what matters first.',
      };
    },
  },
  {
    code: 'TOOL_NAME_TOO_LONG',
    breach({ definition }, { title, name: longest = Infinity, nameOf, cutsName }) {
      const name = nameOf(definition.name);
      if (name.length <= longest) return undefined;
      const full = name === definition.name ? 'a name' : `the full name ${name},`;
      return {
        fact: `has ${full} of ${name.length} characters`,
        outcome: `${title} ${cutsName ? 'cuts' : 'can refuse'} a name past ${longest}`,
        remedy:
          name === definition.name
            ? 'Shorten it.'
            : 'Shorten it, or the name that the server is configured under.',
      };
    },
  },
  {
    code: 'TOOL_SCHEMA_UNSUPPORTED',
    breach({ definition: { inputSchema } }, { title, rootCombinators }) {
      const keyword = COMBINATORS.find((key) => key in inputSchema);
      if (!keyword || !rootCombinators) return undefined;
      return {
        fact: `has ${keyword} at the root of its schema`,
        outcome: `${title} ${ROOT_OUTCOMES[rootCombinators]}`,
        remedy: 'Make the root a plain object, and state the rule in the description.',
      };
    },
  },
  {
    code: 'TOOL_SCHEMA_UNSUPPORTED',
    breach({ definition, gaps }, { title, needsArrayItems }) {
      // The items may be the very part that could not be read.
      const path = needsArrayItems && !gaps?.length && bareArrayIn(definition.inputSchema);
      if (!path) return undefined;
      return {
        fact: `has an array with no "items" at ${path}`,
        outcome: `${title} refuses a request with such a tool`,
        remedy: 'Give the type of its items, or "items": {}.',
      };
    },
  },
];

const bareArrayIn = oncePer((schema: JsonObject): string | undefined => bareArrayAt(schema, []));

function bareArrayAt(schema: unknown, path: string[]): string | undefined {
  if (!isRecord(schema)) return undefined;
  if (schema.type === 'array' && schema.items === undefined) return path.join('.') || 'its root';
  for (const [name, inner] of Object.entries(recordOf(schema.properties))) {
    const found = bareArrayAt(inner, [...path, name]);
    if (found) return found;
  }
  for (const inner of ['items', 'additionalProperties', ...COMBINATORS].flatMap(
    (key) => schema[key],
  )) {
    const found = bareArrayAt(inner, path);
    if (found) return found;
  }
  return undefined;
}
