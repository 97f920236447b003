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
  of: z.string(TEXT).describe("The surface to select from. By default, all the project's tools."),
  tags: texts.describe(
    'A tool must match each. "!beta" refuses, and "toolset:{a,b}" gives a choice.',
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
    description: 'The model to count for, or the estimator "foundry" or "fak".',
    default: DEFAULT_CONFIG.model,
    examples: MODEL_IDS,
  }),
  host: about(oneOf(HOST_IDS), 'The agent whose loading rules apply.', DEFAULT_CONFIG.host),
  contextWindow: z
    .int(POSITIVE)
    .min(1, POSITIVE)
    .describe('The context window in tokens, in place of the one that the host gives the model.'),
  budgets: section({
    ...parts,
    surfaces: z.record(
      z.string(),
      surfaceBudget,
      'must be an object, such as {"server:git": 1200}',
    ),
  }).describe('Ceilings in tokens for each surface, written by "footprint pin".'),
  surfaces: z
    .record(z.string(), selection, 'must be an object, such as {"read-only": {"tags": ["read"]}}')
    .describe(
      "Selections of tools, such as a server's configurations. Each has a floor and a budget.",
    ),
  headroom: about(
    tokensOrShare,
    'What "footprint pin" adds above each floor, so that small edits pass.',
    0,
  ),
  maxGrowth: tokensOrShare.describe(
    'The growth that "check --base" allows where there is no budget. By default 2%, and at least 50 tokens.',
  ),
  slack: section(parts).describe('How far below its budget a figure may fall.'),
  limits: section({
    toolTokens: about(count, 'A larger tool is TOOL_TOO_LARGE.', limits.toolTokens),
    skillLines: about(count, 'A longer skill body is SKILL_TOO_LONG.', limits.skillLines),
    skillTokens: about(count, 'A larger skill body is SKILL_TOO_LONG.', limits.skillTokens),
    instructionTokens: about(
      count,
      'A larger instruction file that is sent on every turn is INSTRUCTIONS_TOO_LARGE.',
      limits.instructionTokens,
    ),
  }),
  frequency: z
    .record(z.string(), amount, 'must be an object, such as {"search_docs": 0.05}')
    .describe('Calls per turn, by item id or unique name.'),
  deferred: texts.describe('Tools that your own runtime defers, by id or unique name.'),
  include: texts.describe('Globs of files to count although they are ignored, tests or examples.'),
  exclude: texts.describe('Globs of files to keep off the floor.'),
  rules: section({
    ...each(Object.keys(CODES) as Code[], severity),
    ...each(RETIRED_CODES, severity.meta({ deprecated: true })),
  }).describe('The severity of each diagnostic. Errors fail "footprint check".'),
  usage: section({
    minTurns: about(count, 'With fewer turns, a frequency stays assumed.', usage.minTurns),
  }),
  cold: section({
    tokens: about(count, 'A cold tool has at least this many tokens.', cold.tokens),
    frequency: about(amount, 'A cold tool has at most this many calls a turn.', cold.frequency),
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
