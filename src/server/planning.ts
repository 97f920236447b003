import { setImmediate } from 'node:timers/promises';
import { planFor } from '../core/fixes/plan/plan';
import type { SavingsPlan } from '../core/fixes/plan/plan';
import type { Surface } from '../core/ledger/surface';
import type { ProjectView } from '../core/project/view';

/** Lets the editor's messages through between steps. Undefined once it is cancelled. */
export async function planPolitely(
  surface: Surface,
  project: ProjectView,
  isCancelled: () => boolean,
): Promise<SavingsPlan | undefined> {
  const plan = await planFor(surface, project, {
    isCancelled: () => setImmediate().then(isCancelled),
  });
  return isCancelled() ? undefined : plan;
}
