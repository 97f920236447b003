import { isListed } from '../base/entries';
import type { ToolDefinition } from '../base/entries';
import { whole } from '../base/text/format';
import { overlaps } from '../base/text/source';
import type { Position, Range } from '../base/text/source';
import { TITLES } from '../base/titles';
import { switchObstacle } from '../ledger/deferral';
import { figure, gapsOf, itemFigure, percent, rowsFigure } from '../ledger/figures';
import { frequencyOf } from '../ledger/frequency';
import { isKind, isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import type { Pricer, ToolPart } from '../pricing/pricer';
import { tokensOf } from '../ledger/parts';
import { itemsIn } from '../project/queries';
import type { ProjectView } from '../project/view';
import { cacheMissText } from './cache-miss';
import type { Earlier } from './cache-miss';
import { inEditorWords } from './editor-words';
import { bullets, heading, paragraphs, table } from './markdown';
import { moneyText, ratesOf, ratesOn } from './money';
import { plainGaps } from './plain-gaps';
import { referencesFor } from './references';
import { serverSummary, toolsOfServer } from './servers';
import { standingsOf } from './surfaces/budgets';
import { placementOf, surfaceOfFile } from './surfaces/choose';
import type { Placement } from './surfaces/choose';
import { fullTokens } from './surfaces/contents';
import { surfaceMarkdown } from './surfaces/summary';
import { deferralSentences, usageText } from '../ledger/use-text';
import { floorOf, gapLists, joined, methodText, WAITING } from './wording';
import { capped } from './lists';

const MOST = { parts: 25, surfaces: 4, causes: 12 };

/** Below this many tokens, nobody misses the offer to defer a tool. */
const WORTH_DEFERRING = 100;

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
  const priced = item.pricedBy(pricer);
  const {
    definition,
    load = item.load,
    tokens: sent = priced.resident.tokens,
  } = placement?.row ?? {};
  const tokens = placement && definition ? fullTokens(placement) : priced.tokens;
  const size = sizeText(priced, placement, project);
  const parts = definition ? partsOfTool(definition, pricer) : partsOf(priced, sent, project);
  const isDeferred = isTool(item) && load === 'deferred';
  const { source } = frequencyOf(item, project);
  const hasUsage = source === 'declared' || source === 'observed';
  const rates = sent > 0 && !isDeferred && (await ratesOf(project, pricer.model.id));
  return [
    heading(item.entry.name, ` · ${size}`),
    ...paragraphs(
      item.entry.waiting && WAITING,
      isDeferred ? deferredText(item, placement) : sendersText(item, project),
      rates !== false && moneyText(sent, ratesOn(placement?.surface, rates)),
      deferralText(item, project),
    ),
    ...partsTable(parts),
    ...gapLists(plainGaps(gapsOf(item)), MOST.causes).map(({ title, causes }) =>
      bullets(title, causes),
    ),
    ...paragraphs(
      (hasUsage || (isTool(item) && load === 'always')) &&
        inEditorWords(usageText(priced, tokens, project)).text,
      ...[...new Set(item.entry.notes)].map((note) => inEditorWords(note).text),
      await cacheMissText(item, file, project, earlier),
      methodText(pricer.model, pricer.model.estimated || size.includes('~')),
    ),
  ].join('\n\n');
}

/** The figure that the item's lens has. */
function sizeText(item: Item, placement: Placement | undefined, project: ProjectView): string {
  if (isKind('server')(item)) return joined(...serverSummary(item, project));
  if (placement?.row.load === 'always')
    return `${rowsFigure([placement.row])} tokens${isListed(item.entry) ? ' on every turn' : ''}`;
  return `${itemFigure(item, placement?.row.definition && fullTokens(placement))} tokens`;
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
    label:
      role === 'parameter'
        ? `${label} (parameter)`
        : role === 'structure'
          ? 'JSON structure'
          : label,
    tokens,
  }));
}

function partsOf(item: Item, sent: number, project: ProjectView): Part[] {
  const { entry } = item;
  if (entry.kind === 'tool') return partsOfTool(entry.definition, item.pricer);
  const partsBy = (key: 'name' | 'file', others: Item[]): Part[] =>
    others
      .map((other) => ({ label: other.entry[key], tokens: other.pricedBy(item.pricer).tokens }))
      .sort(heavierFirst);
  if (isKind('server')(item)) return partsBy('name', toolsOfServer(item, project));
  if (entry.kind === 'instructions' && entry.imports.length > 0)
    return partsBy('file', [
      item,
      ...entry.imports.flatMap((file) => itemsIn(project, file)[0] ?? []),
    ]);
  if (!isListed(entry)) return [];
  const folder = entry.file.lastIndexOf('/') + 1;
  return [
    { label: 'name and description', tokens: sent || item.listing.tokens },
    { label: 'body, when it is used', tokens: item.body.tokens },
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

/** An item may be on several floors, at another price on each. */
function sendersText(item: Item, { shown }: ProjectView): string | false {
  const senders = shown.surfaces.of(item).flatMap((surface) => {
    const row = surface.rowOf(item.id);
    if (row?.load !== 'always') return [];
    return `${percent(row.tokens, surface.tokens)} of ${floorOf(surface)}`;
  });
  if (senders.length === 0 || isKind('server')(item)) return false;
  const what = isListed(item.entry) ? 'Its name and description are sent' : 'Sent';
  return `${what} on every turn: ${capped(senders, MOST.surfaces, moreText).join('; ')}.`;
}

function deferredText(item: Item, placement: Placement | undefined): string {
  const { tokens, approximate } = placement?.row ?? item.resident;
  const left = tokens > 0 ? `only ${figure(tokens, approximate)} tokens` : 'nothing';
  const how = item.declaredDeferred ? 'Deferred, as footprint.json says' : 'Deferred';
  const when = item.inCatalog ? ', when the model finds it with search_tools' : '';
  return `${how}: it loads on demand${when}. Until then it adds ${left} to the floor.`;
}

function deferralText(item: Item, project: ProjectView): string | undefined {
  if (!isTool(item) || item.load !== 'always') return undefined;
  const saving = deferralSentences(item, project, project.shown).join(' ');
  const obstacle = !saving && item.tokens >= WORTH_DEFERRING && switchObstacle(item, project.shown);
  return obstacle ? `Why "${TITLES.defer}" is not offered: ${obstacle}` : saving;
}
