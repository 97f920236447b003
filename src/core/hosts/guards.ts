import { listOf, recordOf, stringOf, stringsOf, valueAt } from '../base/text/values';
import type { Guard } from './host';
import { matchesStars } from './parts';
import { oneOrMany } from './settings';

// The pieces that hosts build their guards from.

/** Every spelling by which a host's settings can refer to a tool. */
export type Spellings = (server: string, tool: string) => string[];

export const DENY_RULE = { kind: 'rule', what: 'a deny rule' } as const;
export const ASK_RULE = { kind: 'rule', what: 'an ask rule' } as const;
export const AGENT_LIST = { kind: 'list', what: "a subagent's tool list" } as const;

type Label = Pick<Guard, 'kind' | 'what'>;

/** A guard from patterns in which `*` stands for any text: a list, or one string with commas. */
export function patternGuard(label: Label, written: unknown, spellings: Spellings): Guard[] {
  const patterns = oneOrMany(written)
    .flatMap((one) => one.replace(/\(.*?\)/g, '').split(/[\s,]+/))
    // A list that allows everything holds nothing back.
    .filter((one) => one !== '' && !(one === '*' && label.kind === 'list'));
  const matches: Guard['matches'] = (server, tool) =>
    spellings(server, tool).some((name) => patterns.some((one) => matchesStars(one, name)));
  return patterns.length > 0 ? [{ ...label, written: patterns.join(' '), matches }] : [];
}

/** A guard inside one server's own entry, where tools go by their bare names. */
export function serverGuard(label: Label, name: string, tools: unknown): Guard[] {
  const bare: Spellings = (server, tool) => (server === name ? [tool] : []);
  return patternGuard(label, stringsOf(tools), bare).map((one) => ({ ...one, written: name }));
}

/** The allow list and the deny list of each entry in a table of servers. */
export function serverLists(servers: unknown, allowKey: string, denyKey?: string): Guard[] {
  const allowList = { kind: 'list', what: `the server's ${allowKey} list` } as const;
  return Object.entries(recordOf(servers)).flatMap(([name, entry]) => [
    ...serverGuard(allowList, name, valueAt(entry, allowKey)),
    ...serverGuard(DENY_RULE, name, denyKey && valueAt(entry, denyKey)),
  ]);
}

/** A hook that runs before every tool. Its code may tell them apart by name. */
export function hookOnAll(event: string): Guard {
  return { kind: 'hook', what: `a ${event} hook on every tool`, written: '', matches: () => true };
}

/** The hooks of these events, each with its `matcher`. Without `spellings`, the host ignores that. */
export function hookGuards(hooks: unknown, events: string[], spellings?: Spellings): Guard[] {
  return events.flatMap((event) =>
    listOf(valueAt(hooks, event)).flatMap((group): Guard[] => {
      const handlers = listOf(valueAt(group, 'hooks') ?? [group]);
      // One that runs in the background can't stop a call.
      if (handlers.every((handler) => valueAt(handler, 'async') === true)) return [];
      const written = stringOf(valueAt(group, 'matcher')) ?? '';
      if (!spellings || /^(\.?\*)?$/.test(written)) return [hookOnAll(event)];
      const test = matcherOf(written);
      const matches: Guard['matches'] = (server, tool) => spellings(server, tool).some(test);
      return [{ kind: 'hook', what: `a ${event} hook`, written, matches }];
    }),
  );
}

/** Plain names match whole, and anything else is a regular expression that may match a part. */
function matcherOf(written: string): (name: string) => boolean {
  if (/^[\w\s|,-]+$/.test(written)) return (name) => written.split(/[\s|,]+/).includes(name);
  try {
    const pattern = new RegExp(written);
    return (name) => pattern.test(name) || matchesStars(written, name);
  } catch {
    return (name) => matchesStars(written, name);
  }
}
