import { lowerBound } from '../../base/entries';
import type { ListedEntry } from '../../base/entries';
import { plural, whole } from '../../base/text/format';
import { costFigure, figure, rowsFigure } from '../../ledger/figures';
import { isKind } from '../../ledger/item';
import type { Item } from '../../ledger/item';
import { tokensOf } from '../../ledger/parts';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { referencesFor } from '../references';
import { placementOf, scopeHolding } from '../surfaces/choose';
import { counting, inScope, lensAt, lensAtTop, notLoadedLens, shareOf } from './lens';
import type { Lens, LensProvider } from './lens';

export const listedLenses: LensProvider = (_file, items, project, surface) =>
  items.filter(isKind('skill', 'command', 'agent')).flatMap((item) => {
    const priced = item.pricedBy(placementOf(item, project, surface)?.pricer ?? item.pricer);
    return [
      ...listing(item, project, surface),
      body(priced, project),
      ...references(priced, project),
    ];
  });

function listing(item: Item<ListedEntry>, project: ProjectView, ofFile?: Surface): Lens[] {
  const placement = placementOf(item, project, ofFile);
  // A plugin's author knows that it has to be enabled.
  const leftOut = placement?.surface.kind === 'plugin' ? [] : notLoadedLens(item, project);
  const scope = item.entry.reach && scopeHolding(project, item.entry.file);
  if (scope) {
    const size = `${costFigure(item.listing)} tokens ${inScope(scope.scope.reach)}`;
    return [counting(item, undefined, lensAtTop(size))];
  }
  if ((placement?.row ?? item).load !== 'always')
    return leftOut.length > 0
      ? leftOut
      : [lensAtTop('0 tokens on every turn', 'the model is not told of it')];
  const size = placement ? rowsFigure([placement.row]) : costFigure(item.listing);
  // On a line of their own, the two do not crowd each other off the screen.
  const beside = leftOut.length > 0 ? item.entry.nameRange : undefined;
  const parts = [`${size} tokens on every turn`, shareOf(item, project, ofFile)];
  const lens = beside ? lensAt(beside, ...parts) : lensAtTop(...parts);
  return [...leftOut, counting(item, placement?.pricer, lens)];
}

function body(item: Item<ListedEntry>, { config: { limits } }: ProjectView): Lens {
  const { kind, bodyLines, bodyRange, preloaded } = item.entry;
  const limit = kind === 'skill' ? ` (limit ${whole(limits.skillLines)})` : '';
  const gaps = preloaded?.missing.map(lowerBound);
  return lensAt(
    bodyRange,
    `${figure(item.body.tokens, item.body.approximate, gaps)} tokens when it is used`,
    preloaded && 'with the skills that it starts with',
    plural(bodyLines, 'line') + limit,
  );
}

function references(item: Item<ListedEntry>, project: ProjectView): Lens[] {
  const files = referencesFor(item, project);
  if (files.length === 0) return [];
  const isEstimate = files.some(({ approximate }) => approximate);
  const title = `${figure(tokensOf(files), isEstimate)} more tokens in ${plural(files.length, 'file')}, read on demand`;
  return [lensAt(item.entry.bodyRange, title)];
}
