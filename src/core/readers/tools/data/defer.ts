import type { ToolEntry } from '../../../base/entries';
import { UserError } from '../../../base/errors/user-error';
import type { TextEdit } from '../../../base/text/edits';
import type { JsonPath } from '../../../syntax/json-edit';
import type { Source } from '../../../base/text/source';
import { member, toJson, type Data } from './data';
import { UNNAMED } from './definitions';
import { Draft } from './draft';
import { BROKEN, spanOf } from './entries';
import { findLists, type FoundTool } from './find';
import { planDeferral, type Plan } from './plan';
import { isDeferred, Request, SHARED } from './request';
import type { Change, Syntax } from './syntax';

/** The edits that turn the switch of some tools on or off. */
export function deferralEdits(
  source: Source,
  syntax: Syntax,
  entries: ToolEntry[],
  deferred: boolean,
): TextEdit[] {
  const { root, fault } = syntax.parse(source.text);
  if (fault) throw new UserError('cannotEdit', source.file, BROKEN);
  const wanted = new Map(entries.map((entry) => [source.offsetAt(entry.range.start), entry]));
  const plans = findLists(root).map((list) => {
    const request = new Request(list);
    const tools = list.tools.filter((tool) => {
      const start = spanOf(tool).start;
      return wanted.get(start)?.definition.name === (tool.name ?? UNNAMED) && wanted.delete(start);
    });
    const changing = tools.filter((tool) => isDeferred(tool) !== deferred);
    for (const tool of changing) checkEditable(request, tool);
    return planDeferral(request, changing, deferred);
  });
  for (const { name } of wanted.values()) {
    throw new UserError('cannotEdit', name, `it has moved in ${source.file}. Try again.`);
  }
  return carryOut(source, syntax, root, plans);
}

function checkEditable(request: Request, tool: FoundTool): void {
  const own = request.switchOf(tool);
  const reason = own
    ? (own.blocked ?? (tool.shared ? SHARED : undefined))
    : `${tool.format} tools have no such switch. Use "deferred" in footprint.json.`;
  if (reason) throw new UserError('cannotEdit', tool.name ?? '', reason);
}

function carryOut(source: Source, syntax: Syntax, root: Data, plans: Plan[]): TextEdit[] {
  const draft = new Draft(source.text, syntax);
  const rounds = [
    plans.flatMap((plan) => plan.flags),
    plans.flatMap((plan) => plan.tidying),
    plans.flatMap((plan) => plan.additions),
  ];
  const moves = plans.flatMap((plan) => plan.move ?? []);
  const arrivals = moves.map(({ from, to }) => ({ path: to, value: toJson(from) }));
  const removals = plans.flatMap((plan) => plan.removals);
  for (const round of [...rounds, arrivals]) draft.change(round);
  if (moves.length > 0) {
    const edited = syntax.parse(draft.text).root;
    draft.edit(moves.flatMap(({ from, to }) => asWritten(source.text, from, nodeAt(edited, to))));
  }
  draft.change(removals);

  const result = syntax.parse(draft.text);
  const expected = toJson(root);
  for (const change of [...rounds.flat(), ...arrivals, ...removals]) apply(expected, change);
  if (result.fault || sorted(toJson(result.root)) !== sorted(expected)) {
    const reason = 'the way it is written allows no safe edit. Edit it by hand.';
    throw new UserError('cannotEdit', source.file, reason);
  }
  return draft.edits;
}

/** A moved value that stood on one line stays on one line. */
function asWritten(original: string, from: Data, to: Data | undefined): TextEdit[] {
  const text = original.slice(from.start, from.end);
  if (!to?.key || !/^\{.*\}$/.test(text) || !from.key) return [];
  return [{ start: to.key.end, end: to.end, text: original.slice(from.key.end, from.end) }];
}

function nodeAt(root: Data, path: JsonPath): Data | undefined {
  return path.reduce<Data | undefined>(
    (node, step) => (typeof step === 'number' ? node?.children[step] : member(node, step)),
    root,
  );
}

/** Makes a change to the plain value, to check the edited text against. */
function apply(root: unknown, { path, value }: Change): void {
  type Parent = Record<string | number, unknown>;
  const parent = path.slice(0, -1).reduce((node, step) => node[step] as Parent, root as Parent);
  const step = path.at(-1) ?? '';
  if (Array.isArray(parent)) {
    if (value === undefined) parent.splice(Number(step), 1);
    else parent.push(structuredClone(value));
  } else parent[step] = value;
}

function sorted(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) => {
    if (typeof inner !== 'object' || inner === null || Array.isArray(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}
