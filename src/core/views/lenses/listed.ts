import type { ListedEntry } from '../../base/entries';
import { isKind } from '../../ledger/item';
import type { Item } from '../../ledger/item';
import type { ProjectView } from '../../project/view';
import { plural, whole } from '../../base/text/format';
import { costFigure, figure } from '../../ledger/figures';
import { referencesFor } from '../references';
import { lensAtTop, shareOf } from './lens';
import type { Lens, LensProvider } from './lens';

export const listedLenses: LensProvider = (_file, items, project) =>
  items
    .filter(isKind('skill', 'command', 'agent'))
    .flatMap((item) => [listing(item, project), body(item, project), ...references(item, project)]);

function listing(item: Item<ListedEntry>, project: ProjectView): Lens {
  const tokens = `${costFigure(item.listing)} tokens`;
  if (item.load === 'always')
    return lensAtTop(`Every turn: ${tokens} (listing)`, shareOf(item, project));
  const why = item.load === 'optional' ? `listing of ${tokens} once enabled` : 'not listed';
  return lensAtTop(`Every turn: 0 tokens (${why})`);
}

function body(item: Item<ListedEntry>, { config: { limits } }: ProjectView): Lens {
  const { kind, bodyLines } = item.entry;
  const lines =
    kind === 'skill'
      ? `${whole(bodyLines)} of ${whole(limits.skillLines)} lines`
      : plural(bodyLines, 'line');
  return lensAtTop(`On use: ${costFigure(item.body)} tokens (body)`, lines);
}

function references(item: Item, project: ProjectView): Lens[] {
  const files = referencesFor(item, project);
  if (files.length === 0) return [];
  const tokens = files.reduce((sum, { cost }) => sum + cost.tokens, 0);
  const total = figure(
    tokens,
    files.some(({ cost }) => cost.approximate),
  );
  return [lensAtTop(`On demand: ${total} tokens (${plural(files.length, 'reference')})`)];
}
