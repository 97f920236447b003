import { mayDiffer } from '../../../base/entries';
import type { Gap } from '../../../base/entries';
import { optionAt } from '../../../sdks/code-value';
import { catalogObstacle, escapesFirstCatalog, SHORT_CODE } from '../../../sdks/servers';
import {
  hasOwnWords,
  isAsWritten,
  isEarlierVersion,
  isFirstVersion,
} from '../../../tools/catalog-module';
import type { CatalogFact } from '../../../tools/facts';
import { namesOf } from '../edit/catalog';
import { itemsOf } from '../evaluate/members';
import type { Run } from '../evaluate/run';
import type { FoundSet } from '../find/set-table';
import { argumentsOf } from '../syntax';
import { optionsOf } from './code-value';
import { siteOf } from './written';

type Creation = Parameters<typeof catalogObstacle>[0];

function creationOf({ node, creator }: FoundSet, run: Run): Creation {
  const className = (node.type === 'new_expression' && creator?.path.at(-1)) || '';
  return { className, from: creator?.package ?? '', packages: run.workspace.packages };
}

export function shortenerGaps(set: FoundSet): Gap[] {
  return set.shortener && !isAsWritten(set.shortener)
    ? [mayDiffer(`${SHORT_CODE.functionName} was edited`)]
    : [];
}

/** Why a server can't be wrapped in a module of ours, or its catalog's list of names edited. */
export function obstacleOnServer(key: unknown, set: FoundSet, run: Run): string | undefined {
  if (key !== 'catalog' && key !== 'shortens') return 'Change it by hand.';
  const call = key === 'catalog' && set.catalog?.call.node;
  if (!call) return catalogObstacle(creationOf(set, run));
  const isPlain = run.isEntry(call) && namesOf(call) !== undefined;
  return isPlain ? undefined : 'Code puts its list of deferred tools together. Edit that by hand.';
}

/** A server's catalog, where it has one that works, and what is in doubt about it. */
export function catalogOf(set: FoundSet, run: Run): { fact?: CatalogFact; gaps: Gap[] } {
  if (!set.catalog) return { gaps: [] };
  const { call, module } = set.catalog;
  const isGiven = (path: string): boolean => optionAt(optionsOf(set, run), path) !== undefined;
  const isIdle = isFirstVersion(module.text) && escapesFirstCatalog(creationOf(set, run), isGiven);
  if (isIdle) return { gaps: [] };
  const names = itemsOf(call.args[1], call.node);
  const moved = names.filter((name) => typeof name === 'string');
  const doubts = [
    moved.length < names.length && 'code chooses the tools in its catalog',
    isIdle === undefined && 'its catalog has no effect from SDK 1.32.2 on',
    !hasOwnWords(module.text) && 'the two tools of its catalog were reworded',
  ];
  return {
    fact: {
      form: isEarlierVersion(module.text) ? 'earlier-module' : 'module',
      moved,
      site: siteOf(argumentsOf(call.node)[1] ?? call.node),
    },
    gaps: doubts.flatMap((doubt) => (doubt ? mayDiffer(doubt) : [])),
  };
}
