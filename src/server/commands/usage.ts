import { subjectsOf } from '../../core/ledger/frequency';
import { USAGE_FILE } from '../../core/usage/usage';
import { homesOf } from '../../node/homes';
import { importUsage } from '../../node/usage/import';
import type { Call } from './call';

export async function importLogs(call: Call): Promise<void> {
  const { session, project } = call;
  const summary = await call.withProgress('Importing usage', ({ signal, onProgress }) =>
    importUsage({
      root: project.onDisk.root,
      homes: homesOf(session.product.env),
      paths: call.target.logs ?? [],
      subjects: subjectsOf(project),
      minTurns: project.config.usage.minTurns,
      signal,
      onProgress: (share) => onProgress(`${Math.floor(share * 100)}%`),
    }),
  );
  session.workspace.written(project, [USAGE_FILE]);
  call.tell(...summary);
}
