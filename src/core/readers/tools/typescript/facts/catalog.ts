import { mayDiffer } from '../../../../base/entries';
import type { Gap } from '../../../../base/entries';
import { hasOwnWords } from '../../../../tools/catalog-module';
import type { CatalogFact } from '../../../../tools/facts';
import { itemsOf } from '../evaluate/members';
import type { Call, Value } from '../evaluate/values';
import type { FoundSet } from '../find/set-table';
import { argumentsOf } from '../syntax';
import { siteOf } from './written';

const namesIn = ({ args, node }: Call): Value[] => itemsOf(args[1], node);

export function catalogOf({ catalog }: FoundSet): CatalogFact | undefined {
  if (!catalog) return undefined;
  const { node } = catalog.call;
  const moved = namesIn(catalog.call).filter((name) => typeof name === 'string');
  return { form: 'module', moved, site: siteOf(argumentsOf(node)[1] ?? node) };
}

export function catalogGaps({ catalog }: FoundSet): Gap[] {
  if (!catalog) return [];
  const isRead = namesIn(catalog.call).every((name) => typeof name === 'string');
  return [
    ...(isRead ? [] : [mayDiffer('code chooses the tools in its catalog')]),
    ...(hasOwnWords(catalog.module)
      ? []
      : [mayDiffer('the two tools of its catalog were reworded')]),
  ];
}
