import * as z from 'zod';
import { SEARCH_TOOLS } from '../../../base/entries';
import { UserError } from '../../../base/errors/user-error';
import type { Source } from '../../../base/text/source';
import { parseJson, recordOf, stringOf } from '../../../base/text/values';

// What a capture saves. All text in it comes from the repository's files, and none from a request.

const TIED_TEXT = z.object({
  file: z.string(),
  key: z.string(),
  /** Its lines that were sent. */
  lines: z.array(z.string()),
  /** Hashes in their place, where Git doesn't have the file. */
  digests: z.array(z.string()).optional(),
  /** Hashes of the others. */
  skipped: z.array(z.string()).optional(),
  /** How many places in those lines the program fills in. */
  holes: z.number().optional(),
  isTemplate: z.boolean().optional(),
  isDedented: z.boolean().optional(),
  /** It is not sent, but names a file that is. */
  isPath: z.boolean().optional(),
  /** Hashes of the unsent texts in the code around it. */
  nearby: z.array(z.string()).optional(),
  /** The other files that had it too, and so are not where it moves to. */
  copies: z.array(z.string()).optional(),
  /** Of a tool: the parameter that it describes. */
  parameter: z.string().optional(),
});

const COUNTED = z.object({
  texts: z.array(TIED_TEXT),
  /** What was sent beyond those texts, and beyond what is read from the source. */
  tokens: z.number().int(),
});

const PART = COUNTED.extend({
  role: z.enum(['system', 'output', 'tool']),
  name: z.string(),
  /** Of a deferred tool: what is still sent. */
  keeps: z.enum(['nothing', 'name', 'name-and-description']).optional(),
  /** It is read from the source, with this many gaps. With no `file`, the agent there has it. */
  read: z.object({ gaps: z.number(), file: z.string().optional() }).optional(),
});

const AGENT = z.object({
  name: z.string(),
  model: z.string().optional(),
  chatCompletions: z.boolean().optional(),
  searchTools: z.array(z.enum(SEARCH_TOOLS)).optional(),
  /** What the request names and doesn't hold, such as a provider's own tool. */
  unknown: z.array(z.string()),
  source: z
    .object({
      file: z.string(),
      index: z.number(),
      gaps: z.number(),
      unsent: z.array(z.string()),
      others: z.array(z.string()).optional(),
    })
    .optional(),
  /** Where two of its requests differed before the cache marker. */
  unstable: z
    .object({ part: z.string(), file: z.string().optional(), after: z.string().optional() })
    .optional(),
  parts: z.array(PART),
});

const HOOK = COUNTED.extend({ file: z.string(), digest: z.string() });

export const AGENTS = z.object({ schema: z.literal('footprint-agents/1'), agents: z.array(AGENT) });
export const HOOKS = z.object({ schema: z.literal('footprint-hooks/1'), hooks: z.array(HOOK) });

export type TiedText = z.infer<typeof TIED_TEXT>;
export type SavedPart = z.infer<typeof PART>;
export type SavedAgent = z.infer<typeof AGENT>;
export type SavedHook = z.infer<typeof HOOK>;

export function parseSaved<Saved>(format: z.ZodType<Saved>, { file, text }: Source): Saved {
  const value = parseJson(text);
  const { data } = format.safeParse(value);
  if (data) return data;
  const schema = stringOf(recordOf(value).schema) ?? '';
  if (/^footprint-\w+\/(?!1$)\d+$/.test(schema)) throw new UserError('formatNewer', file, schema);
  throw new UserError('captureDamaged', file);
}

/** It has no date, so measuring again what is unchanged leaves the file as it was. */
export function formatSaved(format: typeof AGENTS | typeof HOOKS, content: object): string {
  return `${JSON.stringify({ schema: format.shape.schema.value, ...content }, null, 2)}\n`;
}
