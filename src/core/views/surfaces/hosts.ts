import { skippingFailures } from '../../base/files';
import { plural, whole } from '../../base/text/format';
import { HOST_IDS, HOSTS } from '../../hosts/hosts';
import type { HostId } from '../../hosts/hosts';
import { fitListing, lossOf } from '../../hosts/listing';
import { instructionsOnHost, toolOnHost } from '../../hosts/mcp';
import { listingBudgetOf, modelFor, windowOf } from '../../hosts/window';
import { percent, surfaceFigure } from '../../ledger/figures';
import { costsOf } from '../../ledger/item';
import type { Surface } from '../../ledger/surface';
import { resolveModel } from '../../pricing/models';
import type { ProjectView } from '../../project/view';
import { pricerOf } from './choose';
import type { Subtotal } from './subtotals';

/** The context window that a surface is sent into. A host may use less than its model has. */
export function windowFor(surface: Surface, project: ProjectView): number | undefined {
  const { scope, host = scope?.host, model } = surface;
  if (host === undefined) return model.contextWindow;
  const inUse = surface.builtIn?.model ?? model;
  return windowOf(host, inUse, skippingFailures(project.files), project.config.contextWindow);
}

/** The share of the window that a surface's total takes. */
export function windowText(surface: Surface, project: ProjectView): string | undefined {
  const window = windowFor(surface, project);
  if (!window) return undefined;
  return `${percent(surface.total, window)} of the ${whole(window)}-token context window`;
}

/** Says what the model is not told, where a host's listing of skills is over its budget. */
export function listingLoss(surface: Surface, project: ProjectView): string | undefined {
  const { host, rows, personal, builtIn, model } = surface;
  if (host === undefined) return undefined;
  const entries = [...rows, ...personal].map(({ item }) => item.entry);
  const files = skippingFailures(project.files);
  const limit = listingBudgetOf(host, builtIn?.model ?? model, files, project.config.contextWindow);
  const overflow = fitListing(entries, limit);
  if (!overflow) return undefined;
  const { size, budget } = overflow;
  return (
    `The listing of skills has ${whole(size)} ${budget.unit}, and ${surface.title} keeps ` +
    `${whole(budget.size)}, so ${lossOf(overflow)}.`
  );
}

/** What each host would send of a server on every turn, were it configured with no switches. */
export function byHost(surface: Surface, project: ProjectView): (() => Subtotal[]) | undefined {
  const selectsFrom = project.config.surfaces.get(surface.id)?.of;
  const server = selectsFrom === undefined ? surface : project.shown.surfaces.withId(selectsFrom);
  if (server?.kind !== 'server' || surface.tokens === 0) return undefined;
  return () =>
    HOST_IDS.filter((host) => HOSTS[host].mcp).map((host) => {
      const { tokens, deferred } = keptBy(host, surface, server.name, project);
      const note =
        deferred > 0 ? `loads ${plural(deferred, 'tool')} on demand` : 'sends every tool';
      return { label: HOSTS[host].title, figure: surfaceFigure(surface, tokens), note };
    });
}

export function keptBy(
  host: HostId,
  surface: Surface,
  server: string,
  project: ProjectView,
): { tokens: number; deferred: number } {
  const [pricer, files] = [pricerOf(surface, project), skippingFailures(project.files)];
  const canSearch = resolveModel(modelFor(host, surface.model)).hasToolSearch;
  const listed = surface.rows.filter(({ load }) => load === 'always');
  const count = listed.filter(({ definition }) => definition).length;
  let [tokens, deferred] = [0, 0];
  for (const { item, definition } of listed) {
    const { entry } = item;
    if (entry.kind === 'instructions')
      tokens += pricer.text(instructionsOnHost(host, entry.text, files, count)).tokens;
    if (entry.kind !== 'tool' || !definition) continue;
    const tool = toolOnHost(host, server, { ...entry, definition }, files, count);
    if (!tool || tool.load === 'optional') continue;
    const isDeferred = tool.load === 'deferred' && (canSearch || !tool.needsToolSearch);
    deferred += Number(isDeferred);
    const { sent, keeps } = tool;
    tokens += (isDeferred ? pricer.residue(sent, keeps) : costsOf(sent, pricer).whole).tokens;
  }
  return { tokens, deferred };
}
