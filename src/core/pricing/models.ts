import { UserError } from '../base/errors/user-error';
import { familyOf, MODEL_ROWS, type ModelRow } from './model-table';
import type { Model } from './pricer';

export const DEFAULT_MODEL = 'claude-sonnet-5';

const FORMULAS = {
  fak: "fak's estimate: 4.5 bytes a token for tools, 4 for skills, 3.75 for text",
  foundry: "Foundry's estimate: 4 characters a token",
};
export type Formula = keyof typeof FORMULAS;

export const MODEL_IDS: string[] = [...MODEL_ROWS.map((row) => row.id), ...Object.keys(FORMULAS)];

const ACCEPTED =
  `a Claude id such as ${DEFAULT_MODEL}, an alias (sonnet, opus, haiku, fable, opusplan), ` +
  'an OpenAI id such as gpt-5.5 or o3, a Gemini id such as gemini-3.5-flash, or an estimator (fak, foundry)';

const RETIRED =
  /^(gpt-(3|35|4)(\.5-turbo|-|$)|claude-([a-z]+-)?(v?[123]|instant)(-|$)|gemini-(1|2\.0|pro$))/;
const LONG_CONTEXT = /\[1m\]$/;
const LONGEST_ID = 300;
const LEAST_LIKENESS = 0.3;
const MOST_SUGGESTED = 3;

export interface Match {
  row: ModelRow;
  /** The id is this row's model, under whatever spelling. Otherwise the row stands in. */
  known: boolean;
  /** The id without its provider or its date. */
  name: string;
  /** The id without its provider. */
  snapshot: string;
}

export function formulaOf(id: string): Formula | undefined {
  const name = id.trim().toLowerCase();
  return name === 'fak' || name === 'foundry' ? name : undefined;
}

/** Drops what gateways and clouds add: `openai/`, `us.anthropic.`, `-v1:0`, `:free`. */
function withoutProvider(id: string): string {
  return id
    .slice(id.lastIndexOf('/') + 1)
    .replace(/^([a-z-]+\.)?(anthropic|openai|google(?:-[a-z]+)?)[.:]/, '')
    .replace(/(-v\d+)?(:.*)?$/, '');
}

/** Claude's ids come as `sonnet-4.5` and `claude-4-5-sonnet` too, and OpenAI's as `gpt-5-4`. */
function canonical(snapshot: string): string {
  // Claude Code's `opusplan` uses Opus only while it plans, and Sonnet for every other turn.
  if (snapshot === 'opusplan') return 'claude-sonnet';
  const name = snapshot.replace(/[-@](\d{8}|\d{4}-\d\d-\d\d|latest|default)$/, '');
  if (!/^(claude|sonnet|opus|haiku|fable|mythos)\b/.test(name)) {
    return name.replace(/^chatgpt/, 'gpt').replace(/^(gpt-\d)-(\d)\b/, '$1.$2');
  }
  return name
    .replace(/[. ]/g, '-')
    .replace(/^(?!claude)/, 'claude-')
    .replace(/^claude-(\d(?:-\d)?)-([a-z]+)/, 'claude-$2-$1')
    .replace(/(\d)-0$/, '$1');
}

/** `gpt-5.1-codex` is a variant of `gpt-5.1`, but `claude-opus-5-9` is none of `claude-opus-5`. */
function baseOf(name: string): ModelRow | undefined {
  return MODEL_ROWS.filter(
    (row) => name.startsWith(row.id) && /^-[a-z]/.test(name.slice(row.id.length)),
  ).sort((a, b) => b.id.length - a.id.length)[0];
}

function pairsOf(text: string): Set<string> {
  return new Set([...text].map((character, at) => (text[at - 1] ?? ' ') + character));
}

/** The ids that share most of their pairs of letters with what was typed. */
function nearestIds(typed: string): string[] {
  const pairs = pairsOf(typed);
  const likeness = (id: string): number => {
    const own = [...pairsOf(id)];
    return (2 * own.filter((pair) => pairs.has(pair)).length) / (own.length + pairs.size);
  };
  return MODEL_IDS.map((id) => ({ id, likeness: likeness(id) }))
    .filter((one) => one.likeness >= LEAST_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MOST_SUGGESTED)
    .map(({ id }) => id);
}

export function matchModel(id: string): Match {
  if (id.length > LONGEST_ID)
    throw new UserError('modelUnknown', `${id.slice(0, 40)}…`, [], ACCEPTED);
  const snapshot = withoutProvider(id.trim().toLowerCase().replace(LONG_CONTEXT, ''));
  const name = canonical(snapshot);
  const exact = MODEL_ROWS.find((row) => row.id === name || row.id === `${name}-preview`);
  if (exact) return { row: exact, known: true, name, snapshot };
  if (RETIRED.test(name)) throw new UserError('modelRetired', id);

  const family = familyOf(name);
  const row = baseOf(name) ?? MODEL_ROWS.find((candidate) => candidate.family === family);
  if (!row) throw new UserError('modelUnknown', id, nearestIds(name), ACCEPTED);
  return { row, known: name === `claude-${row.family}`, name, snapshot };
}

/** Describes a model without loading its tokenizer. Throws a UserError for any other id. */
export function resolveModel(id: string): Model {
  const formula = formulaOf(id);
  if (formula) {
    const method = FORMULAS[formula];
    return { id, method, estimated: true, contextWindow: undefined, hasToolSearch: true };
  }

  const { row, known, name } = matchModel(id);
  const { tokenizer, contextWindow } = row;
  const estimated = tokenizer !== 'o200k';
  const long = LONG_CONTEXT.test(id.trim().toLowerCase());
  const standIn = `${id} is ${known ? '' : 'not in the model table, so it is '}counted as ${row.id}.`;
  const note = [name !== row.id && standIn, row.note].filter(Boolean).join(' ');
  return {
    id,
    method: estimated
      ? `an estimate, with coefficients ${tokenizer}`
      : 'o200k_base, exact for text',
    estimated,
    contextWindow: long ? Math.max(contextWindow, 1_000_000) : contextWindow,
    // A row may stand in for a model's prices, but not for what its API accepts.
    hasToolSearch: known && row.hasToolSearch,
    ...(note && { note }),
  };
}

/** For an id that is being typed: a warning where another model would stand in for it. */
export function warningAboutModel(id: string): string | undefined {
  if (formulaOf(id)) return undefined;
  const { row, known, name } = matchModel(id);
  if (known) return undefined;
  const nearest = nearestIds(name);
  const advice = nearest.length > 0 ? ` The nearest names are ${nearest.join(', ')}.` : '';
  return `${id.trim()} is not a known model, so it would be counted as ${row.id}.${advice}`;
}

/** For a model that the user's code or settings name: undefined where it can't be counted. */
export function findModel(id: string): Model | undefined {
  try {
    return formulaOf(id) ? undefined : resolveModel(id);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** The table's id for a model, under whatever spelling. Undefined where a row only stands in. */
export function tableIdOf(id: string): string | undefined {
  const match = findModel(id) && matchModel(id);
  return match?.known ? match.row.id : undefined;
}
