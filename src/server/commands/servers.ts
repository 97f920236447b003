import { UserError } from '../../core/errors/user-error';
import { subjectsOf } from '../../core/ledger/frequency';
import { plainMessage } from '../../core/text/escape';
import { plural } from '../../core/text/format';
import { USAGE_FILE } from '../../core/usage/usage';
import { captureServer } from '../../node/capture/capture';
import { planCapture, serversToCapture } from '../../node/capture/plan';
import type { CapturePlan } from '../../node/capture/plan';
import { homesOf } from '../../node/homes';
import { describeImport, importUsage } from '../../node/usage/import';
import type { Call } from './call';

/** Starts a server only in a trusted workspace, and only after the user has seen its command. */
export async function measure(call: Call): Promise<void> {
  const { session, project } = call;
  if (!session.trusted) throw new UserError('untrusted');
  const { files, host } = project.context;
  const names =
    call.ids.length > 0
      ? call.items().map(({ entry }) => entry.name)
      : await serversToCapture(files, host);
  for (const name of names) {
    const plan = await planCapture(files, name, host, session.env, project.onDisk.root);
    if ((await call.choose(questionFor(plan), 'Start and measure')) !== 0) continue;
    const { file, tools, warnings } = await call.withProgress(
      `Measuring ${name}`,
      (progress, signal) =>
        captureServer(plan, {
          signal,
          onProgress: (message) => progress.report(plainMessage(message)),
        }),
    );
    call.written([file]);
    call.tell([`${name} lists ${plural(tools, 'tool')}. Commit ${file}.`, ...warnings].join(' '));
  }
}

function questionFor({ name, display, sets }: CapturePlan): string {
  return `To measure ${name}, Footprint Lens starts or calls: ${display}${sets.length > 0 ? ` (setting ${sets.join(', ')})` : ''}`;
}

export async function importLogs(call: Call): Promise<void> {
  const { session, project } = call;
  const summary = await call.withProgress('Importing usage', (progress, signal) =>
    importUsage({
      root: project.onDisk.root,
      homes: homesOf(session.env),
      paths: call.logs,
      subjects: subjectsOf(project),
      signal,
      onProgress: ({ bytes, totalBytes }) =>
        progress.report(`${Math.floor((bytes / totalBytes) * 100)}%`),
    }),
  );
  call.written([USAGE_FILE]);
  call.tell(describeImport(summary).join(' '));
}
