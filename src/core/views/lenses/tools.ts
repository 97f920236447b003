import type { ToolEntry } from '../../base/entries';
import { plural, whole } from '../../base/text/format';
import { FILE_START } from '../../base/text/source';
import { TITLES } from '../../base/titles';
import { canLoad } from '../../fixes/defer';
import { deferralGain } from '../../ledger/deferral';
import type { Gain } from '../../ledger/deferral';
import { dollars, figure, frequencyText, gapsOf } from '../../ledger/figures';
import { frequencyOf } from '../../ledger/frequency';
import { isTool } from '../../ledger/item';
import type { Item } from '../../ledger/item';
import { tokensOf } from '../../ledger/parts';
import { isCold } from '../../ledger/savings';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { moneyFor } from '../money';
import type { RatesByModel } from '../money';
import { placementOf } from '../surfaces/choose';
import type { Placement } from '../surfaces/choose';
import { fullTokens } from '../surfaces/contents';
import { WAITING_BRIEFLY } from '../wording';
import type { Optional } from '../wording';
import { commandLens, counting, lensAt, lensAtTop, shareOf } from './lens';
import type { Lens, LensProvider } from './lens';
import { present } from '../lists';

interface ShownTool {
  tool: Item<ToolEntry>;
  placement: Placement | undefined;
  /** All of it, as its surface would send it. */
  tokens: number;
  isSent: boolean;
  gain: Gain | undefined;
}

export const toolLenses: LensProvider = (_file, items, project, surface, rates) => {
  const tools = items.filter(isTool).map((tool): ShownTool => {
    const placement = placementOf(tool, project, surface);
    const isSent = (placement?.row ?? tool).load === 'always';
    const tokens = placement ? fullTokens(placement) : tool.tokens;
    return { tool, placement, tokens, isSent, gain: deferralGain(tool, project.shown) };
  });
  if (tools.length === 0) return [];
  return [
    ...totals(tools, project, surface),
    ...tools.flatMap((shown) => [cost(shown, project, surface, rates), ...action(shown, project)]),
  ];
};

function sizeFigure(tools: ShownTool[], times = 1): string {
  return figure(
    tokensOf(tools) * times,
    tools.some(({ tool, placement, isSent }) =>
      placement && isSent
        ? placement.row.approximate
        : (placement?.surface.model.estimated ?? tool.body.approximate),
    ),
    tools.flatMap(({ tool }) => gapsOf(tool)),
  );
}

function totals(tools: ShownTool[], project: ProjectView, surface: Surface | undefined): Lens[] {
  const held = tools.filter(({ placement }) => placement && placement.surface === surface);
  const rows = held.flatMap(({ placement }) => placement?.row ?? []);
  const [first] = [...held, ...tools];
  const deferred = tools.filter(({ isSent }) => !isSent).length;
  // A file that creates its surface has that surface's own lens, and a share is of one floor.
  const isElsewhere = tools.some(({ placement }) => placement && placement.surface !== surface);
  const hasShare = first && !isElsewhere && surface?.site?.file !== first.tool.entry.file;
  const total = lensAtTop(
    plural(tools.length, 'tool'),
    `${sizeFigure(tools)} tokens${deferred > 0 ? `, including ${plural(deferred, 'deferred tool')}` : ''}`,
    hasShare && shareOf(first.tool, project, surface, held.length > 0 ? tokensOf(rows) : undefined),
  );
  const anyCold = tools.some(({ tool, gain }) => gain !== undefined && isCold(tool, project));
  return present(total, anyCold && commandLens(FILE_START, 'deferCold'));
}

function cost(
  shown: ShownTool,
  project: ProjectView,
  surface: Surface | undefined,
  rates?: RatesByModel,
): Lens {
  const { tool, placement, isSent } = shown;
  const size = `${sizeFigure([shown])} tokens`;
  const isOff = (placement?.row ?? tool).load === 'optional';
  const rest = isSent
    ? [shareOf(tool, project, surface), ...bill(shown, size, project, rates)]
    : [isOff ? 'switched off' : 'deferred: loads on demand', tool.entry.waiting && WAITING_BRIEFLY];
  return counting(tool, placement?.pricer, lensAt(tool.entry.range, size, ...rest));
}

/** Its size × its calls where that is less than its size, and else the price of sending it. */
function bill(
  shown: ShownTool,
  size: string,
  project: ProjectView,
  rates?: RatesByModel,
): Optional[] {
  const frequency = frequencyOf(shown.tool, project);
  const calls = frequency.source !== 'assumed' && frequencyText(frequency);
  if (frequency.value > 0 && frequency.value < 1)
    return [`${calls}: on average ${sizeFigure([shown], frequency.value)} tokens get used`];
  const { model } = shown.placement?.pricer ?? project.shown;
  const { uncached } = moneyFor(shown.tokens, rates?.get(model.id));
  // A price has the mark of the count that it comes from.
  const mark = size.slice(0, size.search(/\d/));
  const price = uncached !== null && uncached >= 0.005 && mark + dollars(uncached);
  return [calls, price && `${price} per 1,000 turns, uncached`];
}

function action({ tool, gain }: ShownTool, project: ProjectView): Lens[] {
  const [{ range, waiting }, ids] = [tool.entry, [tool.id]];
  if (waiting) return [];
  if (gain !== undefined) {
    const lens = lensAt(range, `${TITLES.defer} (saves ${whole(gain.tokens)} tokens)`);
    return [Object.assign(lens, { command: 'defer' as const, ids, catalog: gain.catalog })];
  }
  return canLoad(tool, project) ? [{ ...commandLens(range, 'load'), ids }] : [];
}
