import { SLICES } from '../config/config';
import type { Slice } from '../config/config';
import type { Gap, Kind, Load, ToolDefinition } from '../base/entries';
import type { HostId } from '../hosts/hosts';
import { HOSTS } from '../hosts/hosts';
import { billOf, frequencyOf } from '../ledger/frequency';
import type { Frequency } from '../ledger/frequency';
import type { Account, Item } from '../ledger/item';
import { heaviestFirst } from '../ledger/ledger';
import { gatesOf } from '../ledger/ratchet';
import type { Gate } from '../ledger/ratchet';
import { rungOf } from '../ledger/rungs';
import type { Overhead } from '../ledger/tally';
import type { MemoryAccount } from '../memory/accounting';
import type { Rates } from '../pricing/money';
import type { ProjectView } from '../project/view';
import type { Code, Severity } from '../base/codes';
import type { Diagnostic } from '../rules/diagnose';
import { compareText } from '../base/text/format';
import { projectMemory } from './memory';
import { moneyFor, ratesOf } from './money';
import type { Money } from './money';
import { surfaceOf } from './report-surface';
import type { ReportSurface } from './report-surface';

export interface ReportItem {
  id: string;
  kind: Kind;
  name: string;
  file: string;
  line: number;
  load: Load;
  tokens: number;
  floorTokens: number;
  frequency: number;
  frequencySource: Frequency['source'];
  bill: number;
  partial: boolean;
  approximate: boolean;
  slice: Account;
  /** Sent on every turn, whether on the floor or beside it. */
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

/** `report --json`. Users' scripts read it, so fields are only ever added. */
export interface Report {
  schema: 'footprint-report/1';
  model: string;
  modelNote: string | null;
  method: string;
  contextWindow: number | null;
  host: HostId;
  floor: {
    tokens: number;
    descriptions: number;
    overhead: number;
    overheadParts: Omit<Overhead, 'tokens'>;
    slices: Record<Slice, number>;
    /** Where the host defers MCP tools by default; null where that changes nothing. */
    onHost: number | null;
    partial: boolean;
    approximate: boolean;
    costPer1000Turns: Money;
  };
  /** Judged in `budgetModel`, whichever model the rest is in. */
  budgets: Gate[];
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

export function floorOnHost({ config, shown: { tally } }: ProjectView): number | null {
  return HOSTS[config.host].mcp?.defers && tally.hostDefers > 0
    ? tally.floor - tally.hostDefers
    : null;
}

export async function reportOf(
  project: ProjectView,
  diagnostics: Diagnostic[],
  withUser = false,
): Promise<Report> {
  const { shown, ledger, config } = project;
  const { tally, model } = shown;
  const rates = tally.descriptions.count > 0 ? await ratesOf(project) : undefined;
  const rows = heaviestFirst(shown.items()).map((item) => rowOf(item, project, rates));
  const { tokens: overhead, ...overheadParts } = tally.overhead;
  const slices = Object.fromEntries(SLICES.map((slice) => [slice, tally.accounts[slice].tokens]));
  const memory = projectMemory(shown);
  const personal = rows.filter(({ slice }) => slice === 'personal');
  return {
    schema: 'footprint-report/1',
    model: model.id,
    modelNote: model.note ?? null,
    method: model.method,
    contextWindow: model.contextWindow ?? null,
    host: config.host,
    floor: {
      tokens: tally.floor,
      descriptions: tally.measure('descriptions'),
      overhead,
      overheadParts,
      slices: slices as Record<Slice, number>,
      onHost: floorOnHost(project),
      partial: tally.partial > 0,
      approximate: tally.approximate > 0,
      costPer1000Turns: moneyFor(tally.floor, rates),
    },
    budgets: project.judgesBudgets ? gatesOf(ledger.tally, config) : [],
    budgetModel: ledger.model.id,
    surfaces: shown.surfaces.all().map((surface) => surfaceOf(surface, project, withUser)),
    servers: { tokens: tally.measure('servers'), unmeasured: tally.unmeasured },
    packages: [...shown.packages]
      .map(([folder, { floor, ifEnabled }]) => ({ folder, floor, ifEnabled }))
      .sort(
        (a, b) => b.floor - a.floor || b.ifEnabled - a.ifEnabled || compareText(a.folder, b.folder),
      ),
    nestedProjects: project.nestedProjects,
    items: rows.filter(({ slice }) => slice !== 'personal'),
    ...(withUser && { user: { tokens: tally.accounts.personal.tokens, items: personal } }),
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

function rowOf(item: Item, project: ProjectView, rates: Rates | undefined): ReportItem {
  const { entry } = item;
  const frequency = frequencyOf(item, project);
  return {
    id: item.id,
    kind: entry.kind,
    name: entry.name,
    file: entry.file,
    line: entry.range.start.line + 1,
    load: item.load,
    tokens: item.tokens,
    floorTokens: item.floorTokens,
    frequency: frequency.value,
    frequencySource: frequency.source,
    bill: Number(billOf(item, frequency).toPrecision(12)),
    partial: item.partial,
    approximate: item.body.approximate || item.resident.approximate,
    slice: item.account,
    residentTokens: item.resident.tokens,
    rung: rungOf(item) ?? null,
    costPer1000Turns: moneyFor(item.resident.tokens, rates),
    tags: (entry.kind === 'tool' && entry.tags) || [],
    ...(entry.kind === 'tool' && { definition: entry.definition, server: entry.server }),
    ...(entry.kind === 'tool' &&
      entry.measuredIn &&
      entry.origin === 'source' && {
        source: { file: entry.file, line: entry.range.start.line + 1 },
      }),
    ...(entry.kind === 'server' && { state: entry.state }),
    ...(entry.gaps?.length
      ? { unresolved: entry.gaps.map(({ cause }) => cause), gaps: entry.gaps }
      : {}),
  };
}
