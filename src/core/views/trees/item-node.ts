import type { Gap, Kind } from '../../base/entries';
import { whole } from '../../base/text/format';
import { TITLES } from '../../base/titles';
import { canLoad } from '../../fixes/defer';
import { deferralGain } from '../../ledger/deferral';
import { itemFigure, rowsFigure } from '../../ledger/figures';
import type { Item } from '../../ledger/item';
import { isCold } from '../../ledger/savings';
import type { SurfaceRow } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { plainGaps } from '../plain-gaps';
import { heaviestRows, LOAD_TEXT, nameOfRow } from '../surfaces/contents';
import { gapLists, joined, sentences, WAITING_BRIEFLY } from '../wording';
import type { Node } from './node';

export const ICONS: Record<Kind, string> = {
  tool: 'tools',
  skill: 'mortar-board',
  command: 'terminal',
  agent: 'hubot',
  instructions: 'book',
  prompt: 'comment',
  'memory-index': 'list-ordered',
  fact: 'note',
  runbook: 'checklist',
  artifact: 'package',
  server: 'server',
};

export const placeOf = ({ entry }: Item): string =>
  `In ${entry.file}, line ${entry.range.start.line + 1}.`;

const MOST_CAUSES = 3;

/** Why a figure has its mark. */
export function gapSentences(gaps: readonly Gap[]): string[] {
  return gapLists(plainGaps(gaps), MOST_CAUSES).map(
    ({ title, causes }) => `${title} ${causes.join('; ')}.`,
  );
}

export function rowNodes(rows: readonly SurfaceRow[], project: ProjectView): Node[] {
  return heaviestRows(rows).map((row) => rowNode(row, project));
}

function rowNode(row: SurfaceRow, project: ProjectView): Node {
  const { item, load } = row;
  const { waiting, notes = [] } = item.entry;
  const [sent, cold] = [rowsFigure([row]), load === 'always' && isCold(item, project)];
  const gain = deferralGain(item, project.shown);
  return {
    ...itemNode(item),
    key: `${item.id} ${row.name}`,
    label: nameOfRow(row),
    figure: sent,
    description: joined(LOAD_TEXT[load], cold && 'rarely used', waiting && WAITING_BRIEFLY),
    tooltip: sentences(
      load === 'always' && `${sent} tokens on every turn.`,
      load === 'deferred' && `It loads on demand, and then takes ${itemFigure(item)} tokens.`,
      cold &&
        gain &&
        `"${TITLES.defer}" makes it load on demand, which saves ${whole(gain.tokens)} tokens a turn.`,
      ...gapSentences(row.gaps),
      placeOf(item),
      // The notes are about the coding agent in use, which may leave out what this floor sends.
      ...(load === item.load ? notes : []),
    ),
    tone: cold ? 'warning' : undefined,
    action: gain ? 'defer' : canLoad(item, project) ? 'load' : undefined,
    target: gain && { catalog: gain.catalog },
  };
}

/** An item apart from any surface, with all of its size. */
export function itemNode(item: Item): Node {
  const { kind, name, notes = [] } = item.entry;
  return {
    key: item.id,
    label: nameOfRow({ item, name }),
    icon: ICONS[kind],
    figure: itemFigure(item),
    description: 'only when it is used',
    tooltip: [placeOf(item), ...notes],
    item,
  };
}
