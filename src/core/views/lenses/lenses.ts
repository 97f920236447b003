import type { ProjectView } from '../../project/view';
import { itemsIn } from '../../project/queries';
import { allRates } from '../money';
import { surfaceOfFile } from '../surfaces/choose';
import { agentCallLenses } from './agent-calls';
import { addChanges } from './changes';
import { fitToScreen } from './fit';
import { instructionLenses } from './instructions';
import type { Lens, LensProvider } from './lens';
import { listedLenses } from './listed';
import { memoryLenses } from './memory';
import { serverLenses } from './servers';
import { sharedTextLenses } from './shared-texts';
import { promptLenses, surfaceLenses } from './surfaces';
import { toolLenses } from './tools';
import { measureLenses } from './measure';

const PROVIDERS: LensProvider[] = [
  toolLenses,
  promptLenses,
  surfaceLenses,
  sharedTextLenses,
  listedLenses,
  instructionLenses,
  memoryLenses,
  serverLenses,
  measureLenses,
  agentCallLenses,
];

/** `commit` is the project as it is in its last commit. */
export async function lensesFor(
  project: ProjectView,
  file: string,
  commit?: ProjectView,
): Promise<Lens[]> {
  // The only wait comes first, so that an edit can't fall between two figures.
  const written = project.readings.byRealFile.get(project.files.realPath(file));
  const hasTools = [...written].some(({ entry }) => entry.kind === 'tool');
  const rates = hasTools ? await allRates(project) : undefined;
  const items = itemsIn(project, file);
  const surface = surfaceOfFile(project, file, items);
  const lenses = PROVIDERS.flatMap((provider) => provider(file, items, project, surface, rates));
  if (commit) addChanges(lenses, file, project, commit);
  // What is left of a lens goes to the client as JSON.
  for (const lens of lenses) lens.counts = undefined;
  fitToScreen(lenses);
  return lenses;
}
