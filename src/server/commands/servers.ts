import { UserError } from '../../core/base/errors/user-error';
import { subjectsOf } from '../../core/ledger/frequency';
import { plainLabel, plainLine, plainMessage } from '../../core/base/text/escape';
import { plural } from '../../core/base/text/format';
import { USAGE_FILE } from '../../core/usage/usage';
import { captureServer } from '../../node/capture/capture';
import { captureInputs, planCapture, serversToCapture } from '../../node/capture/plan';
import type { CapturePlan } from '../../node/capture/plan';
import { homesOf } from '../../node/homes';
import { describeImport, importUsage } from '../../node/usage/import';
import type { InputRequest } from '../protocol';
import type { Call } from './call';

/** VS Code cuts a longer notification short, which would hide the end of a command. */
const LONGEST_QUESTION = 1000;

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
    const inputs = await askForInputs(call, name);
    if (!inputs) continue;
    const plan = await planCapture(files, name, host, session.env, project.onDisk.root, inputs);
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
  const setting = sets.length > 0 ? ` (setting ${sets.join(', ')})` : '';
  const question = plainLine(
    `To measure ${name}, Footprint Lens starts or calls: ${display}${setting}`,
  );
  if (plainMessage(question).length > LONGEST_QUESTION) throw new UserError('commandTooLong', name);
  return question;
}

/** Undefined where the user cancels. The values go to that server, and are kept nowhere. */
async function askForInputs(
  { session, project }: Call,
  name: string,
): Promise<Map<string, string> | undefined> {
  const { files, host } = project.context;
  const values = new Map<string, string>();
  for (const input of session.views ? await captureInputs(files, name, host) : []) {
    const title = plainLabel(`${name}: ${input.description ?? input.id}`);
    const request: InputRequest = { title, value: input.default, password: input.password };
    const value = await session.connection.sendRequest<string | null>('footprint/input', request);
    if (value === null) return undefined;
    values.set(input.id, value);
  }
  return values;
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
