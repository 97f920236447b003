import { plural, whole } from '../../base/text/format';
import { figure } from '../../ledger/figures';
import type { ProjectView } from '../../project/view';
import { NO_SAVING_YET, projectMemory } from '../memory';
import { linkTo } from './rows';
import type { HrefOf, Memory } from './types';

export function memoryOf({ shown }: ProjectView, hrefOf: HrefOf): Memory | undefined {
  const store = projectMemory(shown);
  if (!store) return undefined;
  const { index, budget, facts, factCount, runbooks, blackboard, eager, saving, savingPercent } =
    store.account;
  const count = (tokens: number): string => figure(tokens, shown.model.estimated);
  const listed = [
    { label: plural(factCount, 'fact'), tokens: facts },
    { label: 'runbooks', tokens: runbooks },
    { label: 'blackboard', tokens: blackboard },
  ];
  return {
    verdict:
      saving > 0
        ? `The index saves ${count(saving)} tokens (${savingPercent}%) against loading everything.`
        : NO_SAVING_YET,
    bars: [
      {
        label: 'Index',
        figure: count(index),
        parts: [{ label: 'index', tokens: index, figure: count(index) }],
        link: store.index && linkTo(hrefOf, store.index.entry.file, 0),
      },
      {
        label: 'What it lists, read on demand',
        figure: count(eager),
        parts: listed
          .filter(({ tokens }) => tokens > 0)
          .map((part) => ({ ...part, figure: count(part.tokens) })),
      },
    ],
    note:
      budget > 0
        ? `The index takes ${whole(store.indexInFoundryTokens)} of its budget of ${whole(budget)}, in characters ÷ 4.`
        : undefined,
  };
}
