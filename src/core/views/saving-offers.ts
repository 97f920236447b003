import { unlessRefused } from '../base/errors/user-error';
import type { Offer } from '../base/problem';
import type { Range } from '../base/text/source';
import { TITLES } from '../base/titles';
import { catalogFix } from '../fixes/catalog';
import { canBeManual, canLoad, deferFix, loadFix } from '../fixes/defer';
import { trimFixes } from '../fixes/plan/trim-offers';
import { serverSwitchFixes } from '../fixes/server-switches';
import { descriptionAt } from '../fixes/shorten';
import { deferralGain } from '../ledger/deferral';
import type { Item } from '../ledger/item';
import type { ProjectView } from '../project/view';

export interface RankedOffers {
  /** Those that make a request smaller and lose nothing, the largest saving first. */
  safe: Offer[];
  /** Those that drop words. */
  dropping: Offer[];
  /** Any other change to how it loads, such as one for a single host. */
  others: Offer[];
}

/** What would make an item send less, or load it again. */
export async function savingOffers(item: Item, project: ProjectView): Promise<RankedOffers> {
  if (item.entry.kind === 'tool' && item.account === 'tools' && !canLoad(item, project))
    return toolOffers(item, project);
  const others = await unlessRefused(() => loadingOffers(item, project));
  return { safe: [], dropping: [], others };
}

async function loadingOffers(item: Item, project: ProjectView): Promise<Offer[]> {
  if (canLoad(item, project)) return [await loadFix(project, [item])];
  if (canBeManual(item)) return [await deferFix(project, [item])];
  const measure: Offer[] =
    item.entry.kind === 'server'
      ? [{ title: TITLES.measureServer, command: 'measureServer', ids: [item.id] }]
      : [];
  return [...(await serverSwitchFixes(item, project)), ...measure];
}

async function toolOffers(tool: Item, project: ProjectView): Promise<RankedOffers> {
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

export function shortenOffers(
  item: Item,
  project: ProjectView,
  file: string,
  range: Range,
): Offer[] {
  const description = descriptionAt(item, project, file, range);
  if (!description) return [];
  const { parameter: part } = description;
  const title = `Shorten ${part === undefined ? 'this description' : `the description of ${part}`}…`;
  return [{ title, command: 'shorten', ids: [item.id], part }];
}
