import { parse } from 'jsonc-parser';
import type { ParseError } from 'jsonc-parser';
import type { Json } from '../base/entries';
import { UserError } from '../base/errors/user-error';
import { Source } from '../base/text/source';
import { isRecord, recordOf } from '../base/text/values';
import { withJsonValue } from '../syntax/json-edit';

/** Our lines, those of the common base where Git shows them, and theirs. */
const CONFLICT =
  /^<{7}(?: .*)?\r?\n([^]*?)(?:^\|{7}.*\r?\n([^]*?))?^={7} *\r?\n([^]*?)^>{7}.*\r?\n?/gm;

/** The offset of the first marker of a merge conflict, or -1. */
export function conflictAt(text: string): number {
  return text.search(/^<{7}( |$)/m);
}

/**
 * Joins both sides of a footprint.json. Where they differ in a budget, ours stays for a pin to
 * measure again. Where they differ in anything else, only the user can choose.
 */
export function withoutConflict(config: string): string {
  if (conflictAt(config) < 0) return config;
  const { eol } = new Source('', config);
  let text = config.replace(CONFLICT, (_, ours: string, _base, theirs: string) => {
    const comments = commentsIn(theirs).filter((comment) => !ours.includes(comment));
    const indent = /^[ \t]*/.exec(theirs)?.[0] ?? '';
    return comments.map((comment) => indent + comment + eol).join('') + ours;
  });
  const [ours, theirs] = [valueOf(text), valueOf(config.replace(CONFLICT, '$3'))];
  if (!ours || !theirs) throw new UserError('settingsInConflict', []);
  const base = /^\|{7}/m.test(config) ? valueOf(config.replace(CONFLICT, '$2')) : undefined;
  const clashes: string[] = [];

  const join = (path: string[], own: unknown, other: unknown, earlier: unknown): void => {
    const isBudget = path[0] === 'budgets';
    if (isSame(own, other)) return;
    if (isRecord(own) && isRecord(other)) {
      for (const key of new Set([...Object.keys(own), ...Object.keys(other)]))
        join([...path, key], own[key], other[key], recordOf(earlier)[key]);
    } else if (isBudget) {
      // A surface's object may gate parts that its plain number doesn't.
      if (own === undefined || isRecord(other)) text = withJsonValue(text, path, other as Json);
    } else if (isSame(own, earlier)) text = withJsonValue(text, path, other as Json);
    else if (!isSame(other, earlier)) clashes.push(path.join('.'));
  };
  join([], ours, theirs, base);
  if (clashes.length > 0) throw new UserError('settingsInConflict', clashes);
  return text;
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Undefined where it is no JSON. */
function valueOf(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  return errors.length > 0 ? undefined : value;
}

function commentsIn(lines: string): string[] {
  const stringsAndComments = lines.match(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?\*\//g) ?? [];
  return stringsAndComments.filter((found) => found.startsWith('/'));
}
