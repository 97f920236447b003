import { plural } from '../../base/text/format';
import { costFigure, percent, rowsFigure, sumFigure } from '../../ledger/figures';
import { isKind } from '../../ledger/item';
import { tokensOf } from '../../ledger/parts';
import { itemsIn } from '../../project/queries';
import { sectionsOf } from '../../readers/markdown/sections';
import { requiredCosts } from '../instructions';
import { placementOf, scopeHolding } from '../surfaces/choose';
import { isEmbedded } from '../surfaces/contents';
import { counting, inScope, lensAt, lensAtTop, notLoadedLens, shareOf } from './lens';
import type { LensProvider } from './lens';

const WHEN = {
  always: ' on every turn',
  'on-demand': ', loaded on demand',
  deferred: '',
  optional: '',
};

export const instructionLenses: LensProvider = (file, items, project, surface) => {
  const item = items.filter(isKind('instructions')).find((each) => !isEmbedded(each));
  if (!item) return [];
  const imports = item.entry.imports.flatMap((path) =>
    itemsIn(project, path).filter(isKind('instructions', 'memory-index')),
  );
  const all = [item, ...imports];
  const placement = placementOf(item, project, surface);
  const rows = all.flatMap(({ id }) => placement?.surface.rowOf(id) ?? []);
  const { load } = placement?.row ?? item;
  const size =
    placement && load === 'always' ? rowsFigure(rows) : sumFigure(all, (one) => one.tokens);
  const scope = load === 'always' ? undefined : scopeHolding(project, file)?.scope;
  const leftOut = notLoadedLens(item, project);
  // Beside "Not loaded by", it has to say who does send the file.
  const sender = leftOut.length > 0 && load === 'always' && placement?.surface.title;
  const total = lensAtTop(
    `${size} tokens${scope ? ` ${inScope(scope.reach)}` : WHEN[load]}${sender ? ` in ${sender}` : ''}`,
    imports.length > 0 &&
      `${sumFigure(imports, ({ tokens }) => tokens)} from ${plural(imports.length, 'import')}`,
    load === 'always' && !sender && shareOf(item, project, surface, tokensOf(rows)),
  );
  const pricer = placement?.pricer ?? project.shown.pricer;
  const whole = pricer.text(item.entry.text).tokens;
  const sections = sectionsOf(project.source(file), project.config.host).map(({ range, text }) => {
    const cost = pricer.text(text);
    const share = percent(Math.min(cost.tokens, whole), whole);
    return lensAt(range, `Section: ${costFigure(cost)} tokens`, `${share} of this file`);
  });
  const required = (placement ? requiredCosts(file, placement.surface, project) : []).map((one) =>
    lensAt(
      project.source(file).lineRange(one.line),
      `Reading ${one.file} adds ${costFigure(one.cost)} tokens`,
      'on top of the floor',
    ),
  );
  return [counting(item, pricer, total), ...leftOut, ...sections, ...required];
};
