import * as z from 'zod';
import { HOST_IDS } from '../hosts/hosts';
import { messageOf } from '../base/errors/user-error';
import { MODEL_IDS, resolveModel } from '../pricing/models';
import { CODES, SEVERITIES } from '../base/codes';
import type { Code } from '../base/codes';
import { BUDGET_NAMES, DEFAULT_CONFIG, each, PERCENTAGE } from './config';
import type { Amount } from './config';
import { RETIRED_CODES } from './migrate';

const WHOLE = 'must be a whole number of 0 or more, with no quotes';
const count = z.int(WHOLE).min(0, WHOLE);
const POSITIVE = 'must be a whole number above 0, with no quotes';
const AMOUNT = 'must be a number of 0 or more, with no quotes';
const amount = z.number(AMOUNT).min(0, AMOUNT);
const TEXT = 'must be text in quotes, and not empty';
const texts = z.array(z.string(TEXT).min(1, TEXT), 'must be a list, such as ["a", "b"]');

function oneOf<const Value extends string>(values: readonly Value[]): z.ZodType<Value> {
  return z.enum(values, `must be one of ${values.join(', ')}`);
}

/** An object whose keys are all optional, and where any other key is a mistake. */
function section<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<{ -readonly [Key in keyof Shape]: z.ZodOptional<Shape[Key]> }, z.core.$strict> {
  const keys = Object.keys(shape);
  const known = keys.length > 20 ? 'docs/diagnostics.md lists them' : `use ${keys.join(', ')}`;
  const error = (issue: { code?: string }): string =>
    issue.code === 'unrecognized_keys' ? `is not a known key: ${known}` : 'must be an object';
  return z.strictObject(shape, { error }).partial() as never;
}

const model = z.string(TEXT).superRefine((id, context) => {
  try {
    resolveModel(id);
  } catch (error) {
    context.addIssue({
      code: 'custom',
      message: `is not usable. ${messageOf(error).replace(/\.$/, '')}`,
    });
  }
});

const { limits, usage, cold } = DEFAULT_CONFIG;
const about = <Type extends z.ZodType>(type: Type, description: string, value: unknown): Type =>
  type.meta({ description, default: value });

const NAMES = 'must be a list of names, or an exported list such as "src/tools.ts#NAMES"';
const selection = section({
  of: z
    .string(TEXT)
    .describe(
      "The id of the server or agent to select from, such as server:git. By default, all the project's tools.",
    ),
  tags: texts.describe(
    'Tags that a tool must all have. "!beta" leaves that tag out, and "toolset:{a,b}" takes either.',
  ),
  names: z
    .union([texts, z.string().regex(/.#[^#]+$/, NAMES)], NAMES)
    .describe('Globs of names, or a list that the code exports, as "src/tools.ts#NAMES".'),
  files: texts.describe('Globs of the files that the tools are written in.'),
});

const BUDGET = 'must be a whole number, or parts such as {"floor": 1700, "descriptions": 400}';
const parts = each(BUDGET_NAMES, count);
const surfaceBudget = z.union([count, section(parts)], BUDGET);
const SHARE = 'must be tokens, such as 100, or a percentage in quotes, such as "5%"';
const tokensOrShare = z.union(
  [count, z.string().regex(PERCENTAGE, SHARE)],
  SHARE,
) as z.ZodType<Amount>;
const severity = oneOf([...SEVERITIES, 'off']);

/** Validates footprint.json, and generates the JSON Schema that editors complete it with. */
export const configSchema = section({
  $schema: z.string(TEXT),
  model: model.meta({
    description:
      'The model whose tokens are counted. "foundry" and "fak" estimate from the length of the text instead.',
    default: DEFAULT_CONFIG.model,
    examples: MODEL_IDS,
  }),
  host: about(
    oneOf(HOST_IDS),
    'The coding agent that you use here. It decides which files are sent.',
    DEFAULT_CONFIG.host,
  ),
  contextWindow: z
    .int(POSITIVE)
    .min(1, POSITIVE)
    .describe(
      'The size of the context window in tokens, if it is not the usual one for your model.',
    ),
  budgets: section({
    ...parts,
    surfaces: z.record(
      z.string(),
      surfaceBudget,
      'must be an object, such as {"server:git": 1200}',
    ),
  }).describe(
    'The most tokens that each server, agent, plugin or coding agent may send on every turn. Written by Set Budget in the editor, or "footprint pin".',
  ),
  surfaces: z
    .record(z.string(), selection, 'must be an object, such as {"read-only": {"tags": ["read"]}}')
    .describe(
      "Named selections of tools, such as a server's read-only mode. Each gets a floor and a budget of its own.",
    ),
  headroom: about(
    tokensOrShare,
    'Room to leave above each floor when its budget is set, so that small edits pass. Tokens, or a percentage such as "2%".',
    0,
  ),
  maxGrowth: tokensOrShare.describe(
    'How much a floor with no budget may grow before "footprint check --base" fails. By default 2%, and at least 50 tokens.',
  ),
  slack: section(parts).describe(
    'How many tokens a floor may fall below its budget before you are asked to set the budget again.',
  ),
  limits: section({
    toolTokens: about(
      count,
      'Warn about a tool with more tokens than this (TOOL_TOO_LARGE).',
      limits.toolTokens,
    ),
    skillLines: about(
      count,
      'Warn about a skill with more lines than this (SKILL_TOO_LONG).',
      limits.skillLines,
    ),
    skillTokens: about(
      count,
      'Warn about a skill with more tokens than this (SKILL_TOO_LONG).',
      limits.skillTokens,
    ),
    instructionTokens: about(
      count,
      'Warn about an instruction file that sends more tokens than this on every turn (INSTRUCTIONS_TOO_LARGE).',
      limits.instructionTokens,
    ),
  }),
  frequency: z
    .record(z.string(), amount, 'must be an object, such as {"search_docs": 0.05}')
    .describe(
      'How often each tool or skill is called, by its name or id: 0.05 is once in 20 turns.',
    ),
  deferred: texts.describe(
    'Tools that your own code loads on demand, by name or id. They are counted as deferred.',
  ),
  include: texts.describe('Globs of files to count although they are ignored, tests or examples.'),
  exclude: texts.describe('Globs of files not to count.'),
  rules: section({
    ...each(Object.keys(CODES) as Code[], severity),
    ...each(RETIRED_CODES, severity.meta({ deprecated: true })),
  }).describe('The severity of each diagnostic. Errors fail "footprint check".'),
  usage: section({
    minTurns: about(
      count,
      'How many turns the imported logs need before they are used to tell how often a tool is called.',
      usage.minTurns,
    ),
  }),
  cold: section({
    tokens: about(
      count,
      'Report a rarely used tool only if it has at least this many tokens.',
      cold.tokens,
    ),
    frequency: about(
      amount,
      'A tool is rarely used at this many calls a turn or fewer.',
      cold.frequency,
    ),
  }),
  price: section({ input: amount, cachedInput: amount })
    .required({ input: true })
    .describe('Dollars per million input tokens of "model", in place of the bundled price list.'),
});

/** A declared surface, as it is written. */
export type Selection = z.infer<typeof selection>;
export type ConfigFile = z.infer<typeof configSchema>;

export function configJsonSchema(): object {
  const schema = z.toJSONSchema(configSchema, { target: 'draft-7', io: 'input' });
  return { ...schema, title: 'Footprint Lens', allowComments: true, allowTrailingCommas: true };
}
