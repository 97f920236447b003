import { SLICES } from '../config/config';
import { isListed } from '../base/entries';
import type { Gap, Kind, Load, ToolDefinition } from '../base/entries';
import type { Code, Severity } from '../base/codes';
import type { HostId } from '../hosts/hosts';
import { HOSTS } from '../hosts/hosts';
import { gapsOf } from '../ledger/figures';
import { frequencyOf } from '../ledger/frequency';
import type { Frequency } from '../ledger/frequency';
import { isTool, sliceOf } from '../ledger/item';
import type { Account, Item, Slice } from '../ledger/item';
import { heaviestFirst } from '../ledger/ledger';
import { measure, overheadOf, tokensOf } from '../ledger/parts';
import { gatesOf } from '../ledger/ratchet';
import type { Gate } from '../ledger/ratchet';
import { rungOf } from '../ledger/rungs';
import type { OverheadRow, Surface } from '../ledger/surface';
import type { MemoryAccount } from '../memory/accounting';
import type { Rates } from '../pricing/money';
import type { ProjectView } from '../project/view';
import type { Diagnostic } from '../rules/diagnose';
import { increase } from '../base/maps';
import { compareText } from '../base/text/format';
import { projectMemory } from './memory';
import { moneyFor, ratesFor, ratesOf, ratesOn } from './money';
import type { Money } from './money';
import type { ReportSurface } from './report-surface';
import { surfaceOf } from './report-surface';
import { hostSurfaceOf } from './surfaces/choose';
import { groupedBy } from './surfaces/contents';
import { keptBy } from './surfaces/hosts';

interface ReportItem {
  id: string;
  kind: Kind;
  name: string;
  file: string;
  line: number;
  load: Load;
  tokens: number;
  /** On the surface of the report's `floor`. */
  floorTokens: number;
  frequency: number;
  frequencySource: Frequency['source'];
  bill: number;
  partial: boolean;
  approximate: boolean;
  slice: Account;
  /** Sent on every turn, on whichever surface. */
  residentTokens: number;
  rung: number | null;
  costPer1000Turns: Money;
  tags: string[];
  definition?: ToolDefinition;
  gaps?: Gap[];
  unresolved?: string[];
  server?: string;
  /** Where a measured tool is written. */
  source?: { file: string; line: number };
  state?: 'unmeasured' | 'measured' | 'stale';
}

interface ReportFloor {
  /** Null where the project has none. */
  surface: string | null;
  tokens: number;
  descriptions: number;
  overhead: number;
  overheadParts: Record<string, number>;
  slices: Record<Slice, number>;
  /** What the host keeps of MCP tools that it defers by default; null where it defers none. */
  onHost: number | null;
  partial: boolean;
  approximate: boolean;
  costPer1000Turns: Money;
}

interface ReportBudget extends Pick<Gate, 'name' | 'measured' | 'budget' | 'verdict'> {
  surface: string;
  slack: number;
}

/** `report --json`. Users' scripts read it, so fields are only ever added. */
interface Report {
  schema: 'footprint-report/2';
  model: string;
  modelNote: string | null;
  method: string;
  contextWindow: number | null;
  host: HostId;
  floor: ReportFloor;
  /** Judged in `budgetModel`, whichever model the rest is in. */
  budgets: ReportBudget[];
  budgetModel: string;
  /** Largest first. */
  surfaces: ReportSurface[];
  servers: { tokens: number; unmeasured: number };
  packages: { folder: string; floor: number; ifEnabled: number }[];
  nestedProjects: string[];
  items: ReportItem[];
  /** With `--user`. */
  user?: { tokens: number; items: ReportItem[] };
  memory: MemoryAccount | null;
  /** The index in the unit of `memory.budget`, whichever model the rest is in. */
  indexInFoundryTokens: number | null;
  diagnostics: { code: Code; severity: Severity; file: string; line: number; message: string }[];
}

export async function reportOf(
  project: ProjectView,
  diagnostics: Diagnostic[],
  { withUser = false, only }: { withUser?: boolean; only?: Surface } = {},
): Promise<Report> {
  const { shown, ledger, config } = project;
  const { model } = shown;
  const surfaces = only ? [only] : shown.surfaces.all();
  const [surface] = surfaces;
  const rates = shown.size > 0 ? await ratesOf(project) : undefined;
  const rows = itemsOf(project, surface).map(([item, sent]) =>
    rowOf(item, sent, project, sent > 0 ? ratesOn(surface, rates) : rates),
  );
  const personal = rows.filter(({ slice }) => slice === 'personal');
  const gates = project.judgesBudgets ? gatesOf(ledger.surfaces.all(), project.pinned.config) : [];
  const host = hostSurfaceOf(project);
  const unmeasured = rows.filter(
    ({ state, load }) => state === 'unmeasured' && load !== 'optional',
  );
  const memory = projectMemory(shown);
  return {
    schema: 'footprint-report/2',
    model: model.id,
    modelNote: model.note ?? null,
    method: model.method,
    contextWindow: model.contextWindow ?? null,
    host: config.host,
    floor: await floorOf(surface, project),
    budgets: budgetsOf(gates, project).filter((one) => !only || one.surface === only.id),
    budgetModel: ledger.model.id,
    surfaces: surfaces.map((one) => surfaceOf(one, gates, withUser)),
    servers: { tokens: host ? measure(host, 'servers') : 0, unmeasured: unmeasured.length },
    packages: packagesOf(project),
    nestedProjects: project.nestedProjects,
    items: rows.filter(({ id, slice }) => slice !== 'personal' && (!only || only.rowOf(id))),
    ...(withUser && {
      user: { tokens: personal.reduce((sum, row) => sum + row.residentTokens, 0), items: personal },
    }),
    memory: memory?.account ?? null,
    indexInFoundryTokens: memory?.indexInFoundryTokens ?? null,
    diagnostics: diagnostics.map(({ code, severity, file, range, message }) => ({
      code,
      severity,
      file,
      line: range.start.line + 1,
      message,
    })),
  };
}

export function budgetsOf(gates: Gate[], { config }: ProjectView): ReportBudget[] {
  return gates
    .filter(({ budget }) => budget !== undefined)
    .map(({ id: surface, name, measured, budget, verdict }) => {
      return { surface, name, measured, budget, slack: config.slack[name], verdict };
    });
}

async function floorOf(surface: Surface | undefined, project: ProjectView): Promise<ReportFloor> {
  const { id = null, tokens = 0, rows = [], gaps = [], approximate = false } = surface ?? {};
  const roles = ['preamble', 'search', 'listing', 'framing', 'rounding'] as const;
  const paid = (role?: OverheadRow['role']): number => (surface ? overheadOf(surface, role) : 0);
  const slices = [...SLICES, 'prompts'].map((slice) => [
    slice,
    tokensOf(rows.filter(({ item }) => sliceOf(item.entry) === slice)),
  ]);
  const { host } = project.config;
  const listsMcpTools = rows.some(
    ({ item }) => item.isOwn && isTool(item) && item.entry.protocol === 'mcp',
  );
  const kept =
    surface && listsMcpTools && HOSTS[host].mcp && keptBy(host, surface, surface.name, project);
  return {
    surface: id,
    tokens,
    descriptions: surface ? measure(surface, 'descriptions') : 0,
    overhead: paid(),
    overheadParts: Object.fromEntries(roles.map((role) => [role, paid(role)])),
    slices: Object.fromEntries(slices) as Record<Slice, number>,
    onHost: kept && kept.deferred > 0 ? kept.tokens : null,
    partial: gaps.length > 0,
    approximate,
    costPer1000Turns: moneyFor(surface?.total ?? 0, surface && (await ratesFor(surface, project))),
  };
}

/** Every item, with what it sends on one surface, heaviest there first. */
function itemsOf({ shown }: ProjectView, surface: Surface | undefined): [Item, number][] {
  const sent = new Map<string, number>();
  // Another host may send what the configured one has no item for.
  const items = new Map(surface?.rows.map(({ item }) => [item.id, item]));
  for (const { item, tokens } of surface?.rows ?? []) increase(sent, item.id, tokens);
  const counted = shown.items();
  for (const { id } of counted) items.delete(id);
  const take = (item: Item): [Item, number] => {
    const tokens = sent.get(item.id) ?? 0;
    sent.delete(item.id);
    return [item, tokens];
  };
  return heaviestFirst([...counted, ...items.values()])
    .map(take)
    .sort((a, b) => b[1] - a[1]);
}

/** For each package, the most that it adds to one floor, and what enabling its plugin would add. */
function packagesOf({ shown }: ProjectView): Report['packages'] {
  const floors = new Map<string, number>();
  for (const surface of shown.surfaces.all().filter(({ scope }) => !scope)) {
    const sent = surface.rows.filter(({ item }) => item.isOwn && item.load !== 'optional');
    const groups = groupedBy(sent, ({ item }) => item.placed.packageFolder);
    for (const { key, tokens } of groups) {
      const isWhole = groups.length === 1 && surface.kind !== 'host';
      const added = isWhole ? tokens + overheadOf(surface) : tokens;
      floors.set(key, Math.max(floors.get(key) ?? 0, added));
    }
  }
  const packages = [...shown.byPackage.keys()].map((folder) => {
    const disabled = [...shown.byPackage.get(folder)].filter(
      ({ load, entry }) => load === 'optional' && entry.plugin !== undefined,
    );
    const ifEnabled = tokensOf(disabled.map(({ listing }) => listing));
    return { folder, floor: floors.get(folder) ?? 0, ifEnabled };
  });
  return packages.sort(
    (a, b) => b.floor - a.floor || b.ifEnabled - a.ifEnabled || compareText(a.folder, b.folder),
  );
}

function rowOf(item: Item, floorTokens: number, project: ProjectView, rates?: Rates): ReportItem {
  const { entry } = item;
  const place = { file: entry.file, line: entry.range.start.line + 1 };
  const tool = entry.kind === 'tool' ? entry : undefined;
  const { gaps = [] } = entry;
  const frequency = frequencyOf(item, project);
  return {
    id: item.id,
    kind: entry.kind,
    name: entry.name,
    ...place,
    load: item.load,
    tokens: item.tokens,
    floorTokens,
    frequency: frequency.value,
    frequencySource: frequency.source,
    bill: Number((item.tokens * frequency.value).toPrecision(12)),
    partial: gapsOf(item).length > 0 || (isListed(entry) && Boolean(entry.preloaded?.missing[0])),
    approximate: item.body.approximate || item.resident.approximate,
    slice: item.account,
    residentTokens: item.resident.tokens,
    rung: rungOf(item) ?? null,
    costPer1000Turns: moneyFor(item.resident.tokens, rates),
    tags: tool?.tags ?? [],
    ...(tool && { definition: item.listedForm(tool), server: tool.server }),
    ...(tool?.measuredIn && tool.origin === 'source' && { source: place }),
    ...(entry.kind === 'server' && { state: entry.state }),
    ...(gaps.length > 0 && { unresolved: gaps.map(({ cause }) => cause), gaps }),
  };
}
