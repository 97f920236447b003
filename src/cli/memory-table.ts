import { plural, whole } from '../core/base/text/format';
import { figure } from '../core/ledger/figures';
import type { MemoryAccount } from '../core/memory/accounting';
import type { Model } from '../core/pricing/pricer';
import { NO_SAVING_YET, savingText } from '../core/views/memory';
import type { Store } from '../core/views/memory';
import { present } from '../core/views/lists';
import { block } from './table';

/** The index against all that it lists, in Foundry's unit and in the model's tokens. */
export function memoryTable({ account: priced, foundry }: Store, model: Model): string[] {
  const columns = [{ title: 'at 4 characters a token', account: foundry, estimated: false }];
  if (model.id !== 'foundry')
    columns.push({ title: model.id, account: priced, estimated: model.estimated });
  const row = (label: string, key: keyof MemoryAccount): string[] => [
    label,
    ...columns.map(({ account, estimated }) => figure(account[key], estimated)),
  ];
  const rows = present(
    ['', ...columns.map(({ title }) => title)],
    row('Index, sent on every turn', 'index'),
    foundry.budget > 0 && ['Its size limit', whole(foundry.budget)],
    row(`${plural(foundry.factCount, 'fact')}, read on demand`, 'facts'),
    foundry.runbooks > 0 && row('Runbooks, read on demand', 'runbooks'),
    foundry.blackboard > 0 && row('Blackboard, read on demand', 'blackboard'),
    row('If all of it were loaded', 'eager'),
    ['Saving', ...columns.map(({ account, estimated }) => savingText(account, estimated))],
  );
  const lines = block('Memory, in tokens', rows, 'lrr');
  return priced.saving > 0 ? lines : [...lines, `  ${NO_SAVING_YET}`];
}
