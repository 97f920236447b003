import { unlessRefused } from '../base/errors/user-error';
import type { Offer } from '../base/problem';
import type { Range } from '../base/text/source';
import { catalogFix } from '../fixes/catalog';
import { deferFix } from '../fixes/defer';
import { trimFixes } from '../fixes/plan/quick-fixes';
import { descriptionAt } from '../fixes/shorten';
import { deferralGain } from '../ledger/deferral';
import type { Item } from '../ledger/item';
import type { ProjectView } from '../project/view';

export interface RankedOffers {
  /** Those that make a request smaller and lose nothing, the largest saving first. */
  safe: Offer[];
  /** Those that drop words. */
  dropping: Offer[];
  /** Those that change one host's figure or only our books, or that cost more than they save. */
  others: Offer[];
}

export async function toolOffers(tool: Item, project: ProjectView): Promise<RankedOffers> {
  const toCatalog = await unlessRefused(async () => [await catalogFix(project, [tool])]);
  const switched = await unlessRefused(async () => [await deferFix(project, [tool])]);
  const gain = deferralGain(tool, project.ledger);
  const deferral = gain && (gain.catalog ? toCatalog : switched)[0];
  const trims = await trimFixes(tool, project);
  const safe = [
    ...(deferral ? [{ ...deferral, saves: gain.tokens }] : []),
    ...trims.filter(({ effect }) => effect !== 'drops'),
  ];
  return {
    safe: safe.sort((a, b) => b.saves - a.saves),
    dropping: trims.filter(({ effect }) => effect === 'drops'),
    others: [...toCatalog, ...switched].filter((fix) => fix !== deferral),
  };
}

export function shortenOffers(item: Item, project: ProjectView, file: string, range: Range): Offer[] {
  const description = descriptionAt(item, project, file, range);
  if (!description) return [];
  const { parameter: part } = description;
  const title = `Shorten ${part === undefined ? 'this description' : `the description of ${part}`}…`;
  return [{ title, command: 'shorten', ids: [item.id], part }];
}
