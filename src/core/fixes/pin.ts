import { BUDGETS, CONFIG_FILE } from '../config/config';
import type { Budget, Config } from '../config/config';
import { formatLock, LOCK_FILE, parseLock } from '../config/lock';
import type { LockRow } from '../config/lock';
import { UserError } from '../base/errors/user-error';
import type { LedgerView } from '../ledger/ledger';
import type { ProjectView } from '../project/view';
import { applyEdits, editBetween } from '../base/text/edits';
import type { FileChange } from '../base/text/edits';
import { withJsonValue } from '../syntax/json-edit';
import { describeProblem, editConfig } from './edit-config';

const UNSURE = ['FILE_UNREADABLE', 'LIMIT_EXCEEDED', 'SYNTAX_ERROR', 'TOOLS_INCOMPLETE'];

export interface Pin {
  budgets: [Budget, number][];
  changes: FileChange[];
}

/** The rows of footprint.lock. Facts and artifacts come and go, and send nothing each turn. */
export function lockRows(ledger: LedgerView): Map<string, LockRow> {
  const rows = new Map<string, LockRow>();
  for (const { id, entry, load, account, resident, descriptions } of ledger.items()) {
    if (account === 'personal' || (account === 'memory' && entry.kind !== 'memory-index')) continue;
    const described = descriptions.tokens > 0 ? { descriptions: descriptions.tokens } : {};
    rows.set(id, {
      kind: entry.kind,
      load,
      slice: account,
      resident: resident.tokens,
      ...described,
    });
  }
  return rows;
}

/** Writes what `ledger` measures as the budgets, and its items as the baseline. */
export function pin(project: ProjectView, ledger: LedgerView = project.ledger): Pin {
  const { config } = project;
  const budgets = BUDGETS.map((name): [Budget, number] => [
    name,
    ledger.tally.measure(name),
  ]).filter(
    ([name, measured]) =>
      name === 'floor' ||
      config.budgets[name] !== undefined ||
      (name === 'descriptions' && measured > 0),
  );
  const configChanges = editConfig(project, (text) => {
    const named = withJsonValue(
      withJsonValue(text, ['model'], ledger.model.id),
      ['host'],
      config.host,
    );
    return budgets.reduce(
      (next, [name, tokens]) => withJsonValue(next, ['budgets', name], tokens),
      named,
    );
  });
  refuseUnlessMeasured(project);

  const before = project.source(LOCK_FILE);
  refuseNewerLock(before.text);
  const head = { model: ledger.model.id, host: config.host, floor: ledger.tally.floor };
  const lock = formatLock({ ...head, items: lockRows(ledger) }).replaceAll('\n', before.eol);
  return {
    budgets,
    changes: [...configChanges, { file: LOCK_FILE, edits: editBetween(before.text, lock) }],
  };
}

/** A first pin of a package, in the model and host of the project that it leaves. */
export async function pinApart(project: ProjectView, { model, host }: Config): Promise<Pin> {
  if (project.files.exists(CONFIG_FILE)) return pin(project, project.shown);
  const seed = `${JSON.stringify({ model, host }, null, 2)}\n`;
  const seeded = await project.whatIf([{ file: CONFIG_FILE, edits: editBetween('', seed) }]);
  const { budgets, changes } = pin(seeded, seeded.shown);
  const created = ({ file, edits }: FileChange): FileChange =>
    file === CONFIG_FILE
      ? { file, edits: editBetween('', applyEdits(seed, edits)) }
      : { file, edits };
  return { budgets, changes: changes.map(created) };
}

function refuseUnlessMeasured({ readings, config, ledger }: ProjectView): void {
  const unsure = [...readings.files.values()]
    .flatMap(({ counted, problems }) => (counted ? problems : []))
    .filter(
      ({ code, severity }) =>
        UNSURE.includes(code) && (severity ?? config.rules[code] ?? 'error') === 'error',
    );
  if (unsure.length > 0) throw new UserError('floorUnsure', unsure.map(describeProblem));
  if (ledger.tally.count === 0) throw new UserError('nothingToPin');
}

function refuseNewerLock(text: string): void {
  try {
    parseLock(text);
  } catch (error) {
    if (error instanceof UserError && error.key === 'lockNewer') throw error;
  }
}
