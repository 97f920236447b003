import { rowsFigure } from '../../ledger/figures';
import { isKind, isTool } from '../../ledger/item';
import { serverOf } from '../../ledger/parts';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { bySection, requiredSubtotals } from '../instructions';
import { sentences } from '../wording';
import { beforeYouType } from './before-you-type';
import { groupedBy, holdingsText } from './contents';
import { byHost } from './hosts';

export interface Subtotal {
  label: string;
  figure: string;
  note?: string;
  /** What it adds up, where that is some of the surface's rows. */
  rows?: SurfaceRow[];
  /** Or other lines. */
  lines?: Subtotal[];
}

/** One way to break a surface down. The tree, the terminal and the page all draw these. */
export interface Subtotals {
  key: keyof typeof HEADINGS;
  /** A codicon's name. */
  icon: string;
  title: string;
  lead: string;
  /** Worked out on request, since a tree asks after each keystroke and most of it is folded. */
  lines: () => Subtotal[];
}

export const BEFORE_YOU_TYPE = 'Before you type';

const HEADINGS = {
  total: { title: BEFORE_YOU_TYPE, icon: 'dashboard' },
  servers: { title: 'Configured servers', icon: 'server' },
  tags: { title: 'By tag', icon: 'tag' },
  hosts: { title: 'Cost in each coding agent', icon: 'terminal' },
  sections: { title: 'By section', icon: 'list-flat' },
  required: { title: 'Files read for every task', icon: 'book' },
};

export function subtotalsOf(surface: Surface, project: ProjectView): Subtotals[] {
  const later = (key: Subtotals['key'], lead: string, lines?: () => Subtotal[]): Subtotals[] =>
    lines ? [{ key, ...HEADINGS[key], lead, lines }] : [];
  const ready = (key: Subtotals['key'], lead: string, lines: Subtotal[]): Subtotals[] =>
    lines.length > 0 ? later(key, lead, () => lines) : [];
  const withDefaults = `What each would send of this server on every turn, with its default settings. Counted for ${surface.model.id}.`;
  const onTop = 'The instructions tell the agent to read these. They come on top of the floor.';
  return [
    ready(
      'total',
      "All that is sent on every turn. Only this project's part, the floor, has a budget.",
      beforeYouType(surface, project),
    ),
    ready('servers', 'What each adds to this floor.', serverSubtotals(surface.rows)),
    ready('tags', 'A tool counts under each of its tags.', tagSubtotals(surface)),
    later('hosts', withDefaults, byHost(surface, project)),
    later(
      'sections',
      'The size of each section of the instruction files.',
      bySection(surface, project),
    ),
    ready('required', onTop, requiredSubtotals(surface, project)),
  ].flat();
}

/** Never a plain 0 for a server that has not been measured. */
export function serverSubtotals(all: readonly SurfaceRow[]): Subtotal[] {
  return groupedBy(all, serverOf).map(({ key, rows }) => {
    const state = rows.map(({ item }) => item).find(isKind('server'))?.entry.state;
    if (state === 'unmeasured') return { label: key, figure: '?', note: 'not measured', rows };
    const tools = rows.filter(({ item }) => isTool(item));
    const notes = sentences(
      holdingsText(tools) || 'no tools',
      tools.length > 0 && tools.every(({ load }) => load === 'deferred') && 'deferred',
      state === 'stale' && 'changed since it was measured',
    );
    return { label: key, figure: rowsFigure(rows), note: notes.join(', '), rows };
  });
}

/** A field of a definition, such as an icon, can be selected by, but makes no subtotal. */
function tagSubtotals({ kind, rows }: Surface): Subtotal[] {
  if (kind === 'host' || kind === 'plugin') return [];
  const tagsOf = ({ item: { entry } }: SurfaceRow): string[] =>
    entry.kind === 'tool'
      ? [...new Set([...(entry.sdkTags ?? []), ...(entry.readOnly ? ['readOnly'] : [])])]
      : [];
  return groupedBy(rows, tagsOf).map(({ key: label, rows: tools }) => {
    return { label, figure: rowsFigure(tools), note: holdingsText(tools), rows: tools };
  });
}
