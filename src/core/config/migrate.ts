import { parse } from 'jsonc-parser';
import type { Severity } from '../base/codes';
import type { Load } from '../base/entries';
import { mapValues } from '../base/schemas';
import { hashOf } from '../base/text/hash';
import { recordOf } from '../base/text/values';
import { BUDGET_NAMES, DIGEST_NOTE, ONLY_SURFACE, SLICES } from './config';
import type { BudgetName, Budgets, Config } from './config';

// All that is known of what earlier releases stored. Each file is brought up to date as it loads.

/** The causes of gaps, as formats 1 and 2 word them and as they are worded now. */
const REWORDED_CAUSES: [was: string, is: string][] = [
  ['the prompt that it is invoked with', 'any system message that is passed with each call'],
  ["Claude Code's own prompt", "the SDK's preset prompt"],
  ['is_enabled= decides at run time whether it is sent', 'the condition that this handoff has'],
  [
    'prepare_tools= decides at run time which tools are sent',
    'what prepare_tools chooses at run time',
  ],
];

export const RETIRED_CODES = [
  'SURFACE_BUDGET_EXCEEDED',
  'SURFACE_BUDGET_STALE',
  'SURFACE_BUDGET_MISSING',
] as const;

/** Formats 1 and 2 have a row for each item of the whole project. Format 1 has no surfaces. */
interface OldLock {
  version: 1 | 2;
  model: string;
  floor: number;
  items: Record<string, { load: Load; slice: string; resident: number; descriptions?: number }>;
  surfaces: Record<string, OldSurface>;
  unread?: Record<string, string[]>;
}

interface OldSurface {
  model: string;
  tokens: number;
  items: Record<string, number>;
}

/** Gives any other format back as it is. Throws where an old lock lacks a field. */
export function migrateLock(stored: Record<string, unknown>): Record<string, unknown> {
  if (stored.version !== 1 && stored.version !== 2) return stored;
  const lock = stored as unknown as OldLock;
  const item = (tokens: number, id: string): object => {
    const { descriptions, load } = lock.items[id] ?? {};
    return { tokens, descriptions, load: load === 'deferred' ? load : undefined };
  };
  const surfaces = lock.version === 1 ? { [ONLY_SURFACE]: wholeProject(lock) } : lock.surfaces;
  return {
    ...lock,
    version: 3,
    surfaces: mapValues(surfaces, (one) => ({ ...one, items: mapValues(one.items, item) })),
    unread: mapValues(lock.unread ?? {}, (causes) => causes.map(reworded)),
  };
}

/** Its `floor` left out the configured servers. */
function wholeProject({ model, floor, items }: OldLock): OldSurface {
  const servers = Object.values(items).filter(({ slice }) => slice === 'servers');
  const tokens = servers.reduce((sum, { resident }) => sum + resident, floor);
  return { model, tokens, items: mapValues(items, ({ resident }) => resident) };
}

function reworded(cause: string): string {
  return REWORDED_CAUSES.reduce((text, [was, is]) => text.replace(was, is), cause);
}

const HOOK_WITH_COMMAND = /"(the output of the \w+ hook in [^"\n]*?): ((?:[^"\\\n]|\\.)+)"/g;

/** Format 2 could quote a hook's command after its name. The rest of the text stays as it is. */
export function withoutCommands(lockText: string): string {
  return lockText.replace(HOOK_WITH_COMMAND, (_, name: string, command: string) => {
    const digest = hashOf(String(parse(`"${command}"`)));
    return `"${name}","${DIGEST_NOTE}${digest}"`;
  });
}

/** `lockText` is that of a lock which has been read without an error. */
export function migrateConfig(config: Config, lockText = '{}'): Config {
  const { surfaceBudgets, budgets } = config;
  const rules = migrateRules(config.rules);
  if (!surfaceBudgets || Object.keys(budgets).length === 0) return { ...config, rules };
  // Until format 3, budgets beside those by surface were totals of the whole project.
  const lock = recordOf(JSON.parse(lockText));
  const areTotals = lock.version === 2 || (lock.version !== 3 && budgets.floor !== undefined);
  if (!areTotals) return { ...config, rules };
  const bySurface = [...surfaceBudgets].map(([id, own]): [string, Budgets] => [
    id,
    { ...(lock.version === 2 && sharesOf(budgets, id, lock)), ...own },
  ]);
  return {
    ...config,
    rules,
    budgets: {},
    surfaceBudgets: new Map(bySurface),
    pinnedWithoutFraming: [ONLY_SURFACE],
  };
}

/** A new surface has the severity of an overrun, unless its own code is named. */
function migrateRules(stored: Partial<Record<string, Severity | 'off'>>): Config['rules'] {
  const {
    SURFACE_BUDGET_EXCEEDED: exceeded = stored.FLOOR_BUDGET_EXCEEDED,
    SURFACE_BUDGET_STALE: stale = stored.FLOOR_BUDGET_STALE,
    SURFACE_BUDGET_MISSING: missing = stored.FLOOR_BUDGET_MISSING ?? stored.FLOOR_BUDGET_EXCEEDED,
    ...others
  } = stored;
  return {
    ...others,
    FLOOR_BUDGET_EXCEEDED: exceeded,
    FLOOR_BUDGET_STALE: stale,
    FLOOR_BUDGET_MISSING: missing,
  };
}

/**
 * A surface's share of each total of a part, with the room that the total had left, so that a change
 * to it gets the same verdict. None where the lock can't tell, as for a surface in another model.
 */
function sharesOf(totals: Budgets, surfaceId: string, lock: Record<string, unknown>): Budgets {
  const rows = mapValues(recordOf(lock.items), recordOf);
  const surface = recordOf(recordOf(lock.surfaces)[surfaceId]);
  // An agent's prompts are in no total. Their names have a space, as no tool's has.
  const sent = Object.entries(recordOf(surface.items)).filter(
    ([id]) => id in rows || !/#.* /.test(id),
  );
  const isAsInTotal = sent.every(([id, tokens]) => rows[id]?.resident === tokens);
  if (surface.model !== lock.model || !isAsInTotal) return {};
  const sum = (name: BudgetName, ids: string[]): number =>
    ids.reduce((total, id) => {
      const { slice, resident, descriptions = 0 } = rows[id] ?? {};
      return total + Number(name === 'descriptions' ? descriptions : name === slice && resident);
    }, 0);
  const sentIds = sent.map(([id]) => id);
  const shares: Budgets = {};
  for (const name of BUDGET_NAMES) {
    const [total, share] = [totals[name], sum(name, sentIds)];
    // A total of 0 forbids that kind of item on every surface.
    if (total !== undefined && (share > 0 || (total === 0 && SLICES.some((one) => one === name))))
      shares[name] = Math.max(0, share + total - sum(name, Object.keys(rows)));
  }
  return shares;
}
