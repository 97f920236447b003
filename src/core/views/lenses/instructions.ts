import { HOSTS } from '../../hosts/hosts';
import { isKind } from '../../ledger/item';
import { itemsIn } from '../../project/queries';
import { sectionsOf } from '../../readers/markdown/sections';
import { plural } from '../../base/text/format';
import { costFigure, percent, sumFigure } from '../../ledger/figures';
import { lensAt, lensAtTop, shareOf } from './lens';
import type { LensProvider } from './lens';

export const instructionLenses: LensProvider = (file, items, project) => {
  const [item] = items.filter(isKind('instructions'));
  if (!item) return [];
  const { host } = project.config;
  const imports = item.entry.imports.flatMap((path) =>
    itemsIn(project, path).filter(isKind('instructions', 'memory-index')),
  );
  const all = [item, ...imports];
  const when = { always: 'every turn', optional: `if loaded (${HOSTS[host].title} doesn't)` };
  const sent = all.reduce((sum, { floorTokens }) => sum + floorTokens, 0);
  const total = lensAtTop(
    `${sumFigure(all, ({ tokens }) => tokens)} tokens ${item.load === 'always' || item.load === 'optional' ? when[item.load] : 'on demand'}`,
    imports.length > 0 &&
      `${sumFigure(imports, ({ tokens }) => tokens)} of them from ${plural(imports.length, 'import')}`,
    item.load === 'always' && shareOf(item, project, sent),
  );
  const sections = sectionsOf(project.source(file), host).map(({ range, text }) => {
    const cost = project.shown.pricer.text(text);
    const share = percent(Math.min(cost.tokens, item.tokens), item.tokens);
    return lensAt(range, `Section: ${costFigure(cost)} tokens`, `${share} of this file`);
  });
  return [total, ...sections];
};
