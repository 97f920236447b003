import type { ProjectView } from '../../project/view';
import { itemsIn } from '../../project/queries';
import { plainLabel } from '../../base/text/escape';
import { agentCallLenses } from './agent-calls';
import { cacheText, changedSince } from './cache';
import type { Baseline } from './cache';
import { instructionLenses } from './instructions';
import { lensAtTop } from './lens';
import type { Lens, LensProvider } from './lens';
import { listedLenses } from './listed';
import { memoryLenses } from './memory';
import { serverLenses } from './servers';
import { toolLenses } from './tools';

const PROVIDERS: LensProvider[] = [
  toolLenses,
  listedLenses,
  instructionLenses,
  memoryLenses,
  serverLenses,
  agentCallLenses,
];

export async function lensesFor(
  project: ProjectView,
  file: string,
  baselines: Baseline[] = [],
): Promise<Lens[]> {
  const items = itemsIn(project, file);
  const lenses = PROVIDERS.flatMap((provider) => provider(file, items, project));
  const changed = await changedSince(project, file, items, baselines);
  if (changed) lenses.push(lensAtTop(cacheText(changed, project)));
  return lenses.map((lens) => ({ ...lens, title: plainLabel(lens.title) }));
}
