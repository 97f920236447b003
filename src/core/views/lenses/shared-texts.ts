import { plural, whole } from '../../base/text/format';
import { figure } from '../../ledger/figures';
import { isTool } from '../../ledger/item';
import { pricerOf } from '../surfaces/choose';
import { textsIn, tokensOf } from '../written-texts';
import { lensAt } from './lens';
import type { LensProvider } from './lens';

/** Text that is written once and sent with several tools, so that one cut saves it many times. */
export const sharedTextLenses: LensProvider = (file, items, project, surface) => {
  // A list spells every tool out, so there is nothing to look for in one.
  const inSource = items.filter(isTool).filter(({ entry }) => entry.origin === 'source');
  return textsIn(project, file, inSource).flatMap(({ range, uses }) => {
    const tools = new Set(uses.map(({ tool }) => tool));
    if (tools.size < 2) return [];
    const pricer = pricerOf(surface, project);
    const total = uses.reduce((sum, use) => sum + tokensOf(use, pricer), 0);
    const gaps = [...tools].flatMap(({ entry }) => entry.gaps ?? []);
    if (total === 0) return [];
    return lensAt(
      range,
      `Shared by ${plural(tools.size, 'tool')}: ${figure(total, pricer.model.estimated, gaps)} tokens in all`,
      `about ${whole(total / tools.size)} each`,
    );
  });
};
