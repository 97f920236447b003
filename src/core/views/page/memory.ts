import { plural } from '../../base/text/format';
import { figure } from '../../ledger/figures';
import type { ProjectView } from '../../project/view';
import { limitText, NO_SAVING_YET, projectMemory } from '../memory';
import type { LinkTo, Memory } from './types';
import { joined } from '../wording';

export function memoryOf({ shown }: ProjectView, linkTo: LinkTo): Memory | undefined {
  const store = projectMemory(shown);
  if (!store) return undefined;
  const { index, facts, factCount, runbooks, blackboard, eager, saving, savingPercent } =
    store.account;
  const count = (tokens: number): string => figure(tokens, shown.model.estimated);
  const listed = Object.entries({
    [plural(factCount, 'fact')]: facts,
    runbooks,
    'shared results': blackboard,
  }).filter(([, tokens]) => tokens > 0);
  const longest = Math.max(1, index, eager);
  return {
    verdict:
      saving > 0
        ? `The index saves ${count(saving)} tokens (${savingPercent}%) on every turn, compared with sending all that it lists.`
        : NO_SAVING_YET,
    bars: [
      {
        label: 'Index',
        figure: count(index),
        segments: [{ group: 'memory', fraction: index / longest }],
        note: limitText(store),
        link: store.index && linkTo(store.index.entry.file, 0),
      },
      {
        label: 'What it lists, read on demand',
        figure: count(eager),
        segments: listed.map(([, tokens]) => ({ group: 'overhead', fraction: tokens / longest })),
        note: joined(...listed.map(([label, tokens]) => `${label} ${count(tokens)}`)),
      },
    ],
  };
}
