import { isListed } from '../base/entries';
import { effectOf, savingOf } from '../fixes/defer';
import { billOf, frequencyOf } from '../ledger/frequency';
import { isKind, isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import { rungOf, RUNGS } from '../ledger/rungs';
import { averageSaving, canDefer } from '../ledger/savings';
import type { ProjectView } from '../project/view';
import { itemsIn } from '../project/queries';
import { MCP_NOTE } from '../tools/switches';
import { plainMarkdown } from '../base/text/escape';
import { plural, whole } from '../base/text/format';
import { comparePositions } from '../base/text/source';
import type { Position, Range } from '../base/text/source';
import { frequencyText, itemFigure } from '../ledger/figures';
import { cacheText, changedSince } from './lenses/cache';
import type { Baseline } from './lenses/cache';
import { moneyFor, moneyText, ratesOf } from './money';
import { referencesFor } from './references';
import { serverSummary, toolsOfServer } from './servers';

const MOST_ROWS = 25;

export async function hoverAt(
  project: ProjectView,
  file: string,
  position: Position,
  baselines: Baseline[] = [],
): Promise<string | undefined> {
  const items = itemsIn(project, file);
  const item = items.findLast((candidate) => {
    const { start, end } = hoverRange(candidate);
    return comparePositions(start, position) <= 0 && comparePositions(position, end) <= 0;
  });
  if (!item) return undefined;
  const { model } = project.shown;
  const money =
    item.resident.tokens > 0 &&
    moneyText(
      moneyFor(item.resident.tokens, await ratesOf(project)),
      item.resident.tokens < item.tokens ? 'what it sends on every turn' : undefined,
    );
  const changed = await changedSince(project, file, items, baselines);
  const sentences = [
    ...sentencesOn(item, project),
    money,
    changed &&
      `${cacheText(changed, project)}, as the conversation after it is sent again too. A model switch or a compaction costs such a turn as well.`,
    `Counted for ${model.id}: ${model.method}. ${model.note ?? ''}`.trim(),
  ];
  const size = isKind('server')(item)
    ? serverSummary(item, project).join(' · ')
    : `${itemFigure(item)} tokens`;
  return [
    `**${plainMarkdown(item.entry.name)}** · ${plainMarkdown(`${size} · ${model.id}`)}`,
    ...partsTable(partsOf(item, project)),
    ...sentences.flatMap((sentence) => (sentence ? [plainMarkdown(sentence)] : [])),
  ].join('\n\n');
}

/** All of a definition in data. In code and prose only its head, so as to stay out of the way. */
function hoverRange({ entry }: Item): Range {
  const { range, nameRange } = entry;
  if (entry.kind === 'server' || (entry.kind === 'tool' && entry.origin !== 'source')) return range;
  const nameLine = Math.min(Math.max(range.start.line, nameRange.start.line), range.end.line);
  const last = isListed(entry)
    ? Math.max(0, entry.bodyRange.start.line - 1)
    : nameLine + Number(entry.kind === 'tool');
  return {
    start: { line: range.start.line, character: 0 },
    end: { line: last, character: Infinity },
  };
}

function partsOf(item: Item, project: ProjectView): [string, number][] {
  if (isTool(item)) {
    return project.shown.pricer
      .breakdown(item.entry.definition)
      .map(({ label, role, tokens }) => [
        role === 'parameter' ? `${label} (parameter)` : label,
        tokens,
      ]);
  }
  const named = (others: Item[], label: (other: Item) => string): [string, number][] =>
    others
      .map((other): [string, number] => [label(other), other.tokens])
      .sort((a, b) => b[1] - a[1]);
  if (isKind('server')(item)) return named(toolsOfServer(item, project), ({ entry }) => entry.name);
  if (item.entry.kind === 'instructions' && item.entry.imports.length > 0) {
    const imports = item.entry.imports.flatMap((file) => itemsIn(project, file).slice(0, 1));
    return named([item, ...imports], ({ entry }) => entry.file);
  }
  if (!isListed(item.entry)) return [];
  const folder = item.entry.file.lastIndexOf('/') + 1;
  const references = referencesFor(item, project).sort((a, b) => b.cost.tokens - a.cost.tokens);
  return [
    ['listing, every turn', item.listing.tokens],
    ['body, on use', item.body.tokens],
    ...references.map(({ file, cost }): [string, number] => [
      `${file.slice(folder)}, on demand`,
      cost.tokens,
    ]),
  ];
}

function partsTable(parts: [string, number][]): string[] {
  if (parts.length === 0) return [];
  const rest = parts.slice(MOST_ROWS);
  const shown = parts.slice(0, MOST_ROWS);
  if (rest.length > 0)
    shown.push([`${whole(rest.length)} more`, rest.reduce((sum, [, tokens]) => sum + tokens, 0)]);
  const rows = shown.map(([label, tokens]) => `| ${plainMarkdown(label)} | ${whole(tokens)} |`);
  return [['| Part | Tokens |', '|:--|--:|', ...rows].join('\n')];
}

function sentencesOn(item: Item, project: ProjectView): (string | false | undefined)[] {
  const { entry } = item;
  const rung = rungOf(item);
  const frequency = frequencyOf(item, project);
  const { observation } = frequency;
  const seen = observation
    ? `: ${plural(observation.calls, 'call')} in ${plural(observation.turns, 'turn')}`
    : '';
  const called = entry.kind === 'tool' || isListed(entry);
  const notes = new Set([
    ...(entry.notes ?? []),
    ...(isTool(item) && item.entry.format === 'MCP' ? [MCP_NOTE] : []),
  ]);
  return [
    entry.gaps?.length
      ? `This is a lower bound. Not resolved: ${entry.gaps.map(({ cause }) => cause).join('; ')}`
      : false,
    called &&
      `Bill: ${whole(billOf(item, frequency))} (${frequencyText(frequency)}${seen}).` +
        (rung ? ` Rung ${rung}: ${RUNGS[rung]}.` : ''),
    deferralSentence(item, project),
    item.declaredDeferred && 'footprint.json lists it as deferred by your own runtime.',
    ...notes,
  ];
}

function deferralSentence(item: Item, project: ProjectView): string | undefined {
  if (!isTool(item) || item.load !== 'always') return undefined;
  const { blocked } = item.entry.deferSwitch ?? {};
  if (blocked) return `It can't be deferred by an edit: ${blocked}`;
  if (!canDefer(item)) return undefined;
  const { net, search } = savingOf([item], project, project.shown);
  const average = averageSaving(item, project, project.shown);
  const onAverage =
    average === undefined
      ? ''
      : ` As it stays loaded once used, its own saving is ${whole(average)} on an average turn.`;
  return `It is sent in full on every turn, whatever its bill. Deferring it ${effectOf(net, search)}.${onAverage}`;
}
