import { canMeasure } from '../../hosts/capture';
import { figure, rowsFigure, surfaceFigure, totalFigure } from '../../ledger/figures';
import { serverOf } from '../../ledger/parts';
import type { Surface, SurfaceKind, SurfaceRow } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import type { Standing } from '../surfaces/budgets';
import { isAllUsersOwn } from '../surfaces/choose';
import { GROUPS, groupedBy, groupOf, holdingsText } from '../surfaces/contents';
import { serverSubtotals, subtotalsOf } from '../surfaces/subtotals';
import type { Subtotal, Subtotals } from '../surfaces/subtotals';
import { overheadCause } from '../surfaces/summary';
import { floorMeaning, joined, sentences, WAITING_BRIEFLY } from '../wording';
import { gapSentences, ICONS, placeOf, rowNodes } from './item-node';
import type { Node } from './node';

/** Up to this many rows are listed as they are, whatever their kinds. */
const FEW_ROWS = 8;

const SURFACE_ICONS: Record<SurfaceKind, string> = {
  host: 'terminal',
  scope: 'folder',
  server: 'server',
  plugin: 'extensions',
  extension: 'extensions',
  agent: 'hubot',
  library: 'library',
  declared: 'filter',
};

export function surfaceNode(surface: Surface, project: ProjectView, standing?: Standing): Node {
  const figure = surfaceFigure(surface);
  const isTotal = isAllUsersOwn(surface);
  return {
    key: surface.id,
    label: surface.title,
    icon: SURFACE_ICONS[surface.kind],
    figure: isTotal ? totalFigure(surface) : figure,
    description: joined(
      isTotal && 'before you type',
      surface.tokens === 0 && surface.gaps.length > 0 && 'not counted yet',
      surface.waiting ? WAITING_BRIEFLY : standing?.tone && standing.text,
    ),
    tooltip: sentences(
      `${figure} tokens on every turn${isTotal ? ' from this project' : ''}, counted for ${surface.model.id}.`,
      floorMeaning(surface),
      surface.kind === 'library' &&
        'No server or agent here was found to send these, so they are added up by themselves.',
      ...gapSentences(surface.gaps),
      standing?.verdict === 'pass' && standing.name === 'floor' && `It is ${standing.text}.`,
      ...surface.notes,
    ),
    tone: standing?.tone,
    action: canMeasure(surface.host) ? 'host' : 'showReport',
    target: { surface: surface.id },
    children: () => [
      ...subtotalsOf(surface, project)
        .filter(({ key }) => key !== 'servers')
        .map((subtotals) => subtotalsNode(subtotals, surface, project)),
      ...contentNodes(surface, project),
      ...overheadNodes(surface),
    ],
  };
}

function contentNodes({ rows }: Surface, project: ProjectView): Node[] {
  const groups = groupedBy(rows, groupOf);
  const crowded =
    groups.filter((group) => group.rows.length > 1).length > 1 && rows.length > FEW_ROWS;
  if (!crowded) return memberNodes(rows, project);
  return groups.map(({ key, rows: members }) => ({
    key,
    ...GROUPS[key],
    figure: rowsFigure(members),
    description: holdingsText(members),
    children: () => memberNodes(members, project),
  }));
}

/** A configured server stands for its tools, with their subtotal. */
function memberNodes(rows: readonly SurfaceRow[], project: ProjectView): Node[] {
  const servers = serverSubtotals(rows).map(({ label, figure, note, rows: own = [] }): Node => {
    const item = own.find((row) => row.item.entry.kind === 'server')?.item;
    const tools = own.filter((row) => row.item !== item);
    return {
      key: `server ${label}`,
      label,
      icon: ICONS.server,
      figure,
      description: note,
      tooltip: sentences(item && placeOf(item), ...(item?.entry.notes ?? [])),
      item,
      action: item && 'measure',
      children: tools.length > 0 ? () => rowNodes(tools, project) : undefined,
    };
  });
  const others = rows.filter((row) => serverOf(row) === undefined);
  return [...servers, ...rowNodes(others, project)];
}

function subtotalsNode(subtotals: Subtotals, surface: Surface, project: ProjectView): Node {
  const { key, icon, title, lead, lines } = subtotals;
  const total = key === 'total' ? lines().at(-1) : undefined;
  const canSave = key === 'tags' && surface.kind !== 'declared';
  return {
    key: `by ${key}`,
    label: total ? `Total with ${(surface.scope?.above()[0] ?? surface).title}` : title,
    icon,
    figure: total?.figure,
    description: total && joined('before you type', total.note),
    tooltip: [lead],
    expanded: total && isAllUsersOwn(surface),
    children: () =>
      lines()
        .filter((line) => line !== total)
        .map((line) => ({
          ...lineNode(line, project),
          ...(canSave && {
            action: 'saveSurface',
            target: { surface: surface.id, tag: line.label },
          }),
        })),
  };
}

function lineNode({ label, figure, note, rows, lines }: Subtotal, project: ProjectView): Node {
  return {
    label,
    figure,
    description: note,
    children: rows
      ? () => memberNodes(rows, project)
      : lines && (() => lines.map((line) => lineNode(line, project))),
  };
}

function overheadNodes(surface: Surface): Node[] {
  return surface.overhead.map((row) => ({
    key: `overhead ${row.role} ${row.label}`,
    label: row.label,
    icon: 'layers',
    figure: figure(row.tokens, surface.model.estimated),
    tooltip: [`Not written by you: ${overheadCause(row)}.`],
    file: row.file,
  }));
}
