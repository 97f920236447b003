import type { ToolEntry } from '../../base/entries';
import { plural, whole } from '../../base/text/format';
import { canLoad } from '../../fixes/defer';
import { deferralGain } from '../../ledger/deferral';
import type { Gain } from '../../ledger/deferral';
import { figure, gapsOf, rowsFigure } from '../../ledger/figures';
import { frequencyOf } from '../../ledger/frequency';
import { isTool } from '../../ledger/item';
import type { Item } from '../../ledger/item';
import { tokensOf } from '../../ledger/parts';
import { isCold } from '../../ledger/savings';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { placementOf } from '../surfaces/choose';
import type { Placement } from '../surfaces/choose';
import { fullTokens } from '../surfaces/contents';
import { billText } from '../wording';
import { counting, lensAt, lensAtTop, shareOf } from './lens';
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

export const toolLenses: LensProvider = (_file, items, project, surface) => {
  const tools = items.filter(isTool).map((tool): ShownTool => {
    const placement = placementOf(tool, project, surface);
    const isSent = (placement?.row ?? tool).load === 'always';
    const tokens = placement ? fullTokens(placement) : tool.tokens;
    return { tool, placement, tokens, isSent, gain: deferralGain(tool, project.shown) };
  });
  if (tools.length === 0) return [];
  return [
    ...totals(tools, project, surface),
    ...tools.flatMap((shown) => [cost(shown, project), ...action(shown, project)]),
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
  // A file that creates its surface has that surface's own lens.
  const hasShare = first && surface?.site?.file !== first.tool.entry.file;
  const total = lensAtTop(
    plural(tools.length, 'tool'),
    `${sizeFigure(tools)} tokens`,
    deferred > 0 && `${whole(deferred)} deferred`,
    hasShare && shareOf(first.tool, project, surface, held.length > 0 ? tokensOf(rows) : undefined),
  );
  const anyCold = tools.some(({ tool, gain }) => gain !== undefined && isCold(tool, project));
  return present(total, anyCold && { ...lensAtTop('Defer all cold tools'), command: 'deferCold' });
}

function cost(shown: ShownTool, project: ProjectView): Lens {
  const { tool, placement, isSent } = shown;
  const frequency = frequencyOf(tool, project);
  const left = (): string =>
    placement ? rowsFigure([placement.row]) : whole(tool.resident.tokens);
  const state = (placement?.row ?? tool).load === 'optional' ? 'switched off' : 'deferred';
  const lens = lensAt(
    tool.entry.range,
    `${sizeFigure([shown])} tokens`,
    isSent || tool.entry.waiting
      ? shareOf(tool, project, placement?.surface)
      : `${state}: ${left()} sent on every turn`,
    frequency.source !== 'deferred' && billText(sizeFigure([shown], frequency.value), frequency),
  );
  return counting(tool, placement?.pricer, lens);
}

function action({ tool, gain }: ShownTool, project: ProjectView): Lens[] {
  const [{ range, waiting }, ids] = [tool.entry, [tool.id]];
  if (waiting) return [];
  if (gain !== undefined) {
    const lens = lensAt(range, `Defer (saves ${whole(gain.tokens)})`);
    return [Object.assign(lens, { command: 'defer' as const, ids, catalog: gain.catalog })];
  }
  return canLoad(tool, project) ? [{ ...lensAt(range, 'Load always'), command: 'load', ids }] : [];
}
