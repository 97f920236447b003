import { isListed } from '../base/entries';
import type { ToolDefinition } from '../base/entries';
import { whole } from '../base/text/format';
import { overlaps } from '../base/text/source';
import type { Position, Range } from '../base/text/source';
import { switchObstacle } from '../ledger/deferral';
import { figure, gapsOf, itemFigure, percent, rowsFigure } from '../ledger/figures';
import { isKind, isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import { rungOf, RUNGS } from '../ledger/rungs';
import type { Pricer, ToolPart } from '../pricing/pricer';
import { tokensOf } from '../ledger/parts';
import { itemsIn } from '../project/queries';
import type { ProjectView } from '../project/view';
import { cacheMissText } from './cache-miss';
import type { Earlier } from './cache-miss';
import { inEditorWords } from './editor-words';
import { bullets, heading, paragraphs, table } from './markdown';
import { moneyText, ratesOf, ratesOn } from './money';
import { referencesFor } from './references';
import { serverSummary, toolsOfServer } from './servers';
import { standingsOf } from './surfaces/budgets';
import { placementOf, surfaceOfFile } from './surfaces/choose';
import { fullTokens } from './surfaces/contents';
import { surfaceMarkdown } from './surfaces/summary';
import { billSentence, deferralSentences } from '../ledger/use-text';
import { gapLists, joined, methodText, WAITING } from './wording';
import type { Optional } from './wording';
import { capped } from './lists';

const MOST = { parts: 25, surfaces: 8, causes: 12 };

type Part = Pick<ToolPart, 'label' | 'tokens'>;

const heavierFirst = (a: Part, b: Part): number => b.tokens - a.tokens;
const moreText = (rest: unknown[]): string => `${whole(rest.length)} more`;

export async function hoverAt(
  project: ProjectView,
  file: string,
  position: Position,
  earlier: Earlier = {},
): Promise<string | undefined> {
  const items = itemsIn(project, file);
  const cursor = { start: position, end: position };
  const item = items.findLast((one) => overlaps(hoverRange(one), cursor));
  const created = project.shown.surfaces
    .createdIn(file)
    .find(({ site }) => site?.range.start.line === position.line);
  if (!item) return created && surfaceMarkdown(created, project, standingsOf(project));

  const placement = placementOf(item, project, surfaceOfFile(project, file, items));
  const pricer = placement?.pricer ?? project.shown.pricer;
  const definition = placement?.row.definition;
  const tokens = placement ? fullTokens(placement) : item.tokens;
  const size = isKind('server')(item)
    ? joined(...serverSummary(item, project))
    : `${definition ? figure(tokens, pricer.model.estimated, gapsOf(item)) : itemFigure(item)} tokens`;
  const parts = definition ? partsOfTool(definition, pricer) : partsOf(item, project);
  const sent = placement?.row.tokens ?? item.resident.tokens;
  const isCalled = isTool(item) || isListed(item.entry);
  return [
    heading(item.entry.name, ` · ${size}`),
    ...paragraphs(item.entry.waiting && WAITING),
    ...partsTable(parts),
    ...surfacesTable(item, project),
    ...gapLists(gapsOf(item), MOST.causes).map(({ title, causes }) => bullets(title, causes)),
    ...paragraphs(
      isCalled && inEditorWords(billSentence(item, tokens, project)).text,
      ...sentencesOn(item, project),
      sent > 0 &&
        moneyText(sent, ratesOn(placement?.surface, await ratesOf(project, pricer.model.id))),
      await cacheMissText(item, file, project, earlier),
      methodText(pricer.model),
    ),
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

function partsOfTool(definition: ToolDefinition, pricer: Pricer): Part[] {
  return pricer.breakdown(definition).map(({ label, role, tokens }) => ({
    label: role === 'parameter' ? `${label} (parameter)` : label,
    tokens,
  }));
}

function partsOf(item: Item, project: ProjectView): Part[] {
  const { entry } = item;
  if (entry.kind === 'tool') return partsOfTool(entry.definition, project.shown.pricer);
  const partsBy = (key: 'name' | 'file', others: Item[]): Part[] =>
    others.map((other) => ({ label: other.entry[key], tokens: other.tokens })).sort(heavierFirst);
  if (isKind('server')(item)) return partsBy('name', toolsOfServer(item, project));
  if (entry.kind === 'instructions' && entry.imports.length > 0)
    return partsBy('file', [
      item,
      ...entry.imports.flatMap((file) => itemsIn(project, file)[0] ?? []),
    ]);
  if (!isListed(entry)) return [];
  const folder = entry.file.lastIndexOf('/') + 1;
  return [
    { label: 'name and description, on every turn', tokens: item.listing.tokens },
    { label: 'body, when used', tokens: item.body.tokens },
    ...referencesFor(item, project)
      .map(({ file, tokens }) => ({ label: `${file.slice(folder)}, on demand`, tokens }))
      .sort(heavierFirst),
  ];
}

function partsTable(parts: Part[]): string[] {
  const sumUp = (rest: Part[]): Part => ({ label: moreText(rest), tokens: tokensOf(rest) });
  const rows = capped(parts, MOST.parts, sumUp).map(({ label, tokens }) => [label, whole(tokens)]);
  return table(['Part', 'Tokens'], rows);
}

/** An item may be sent by several surfaces, at another price on each. */
function surfacesTable(item: Item, { shown }: ProjectView): string[] {
  const rows = shown.surfaces.of(item).flatMap((surface) => {
    const row = surface.rowOf(item.id);
    return row ? [[surface.title, rowsFigure([row]), percent(row.tokens, surface.tokens)]] : [];
  });
  const listed = capped(rows, MOST.surfaces, (rest) => [moreText(rest), '', '']);
  const header = ['Sent on every turn by', 'Tokens', 'Of its floor'];
  return isKind('server')(item) ? [] : table(header, listed);
}

function sentencesOn(item: Item, project: ProjectView): Optional[] {
  const { notes = [] } = item.entry;
  const rung = rungOf(item);
  return [
    deferralSentence(item, project),
    item.inCatalog &&
      "It is in its server's catalog: the model finds it with search_tools, and runs it with call_tool.",
    item.declaredDeferred && 'footprint.json lists it as deferred by your own runtime.',
    ...[...new Set(notes)].map((note) => inEditorWords(note).text),
    rung &&
      `Of the six ways to add a capability, cheapest first, this is rung ${rung}: ${RUNGS[rung]}.`,
  ];
}

function deferralSentence(item: Item, project: ProjectView): string | undefined {
  if (!isTool(item) || item.load !== 'always') return undefined;
  const saving = deferralSentences(item, project, project.shown).join(' ');
  const obstacle = !saving && switchObstacle(item, project.shown);
  return obstacle ? `It can't be deferred by an edit: ${obstacle}` : saving;
}
