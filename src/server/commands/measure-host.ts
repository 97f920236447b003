import { UserError } from '../../core/base/errors/user-error';
import { TITLES } from '../../core/base/titles';
import { isRunnable, LOGGING_HOST, RUNNABLE_HOSTS } from '../../core/hosts/capture';
import { HOSTS } from '../../core/hosts/hosts';
import type { HostId } from '../../core/hosts/hosts';
import { totalFigure } from '../../core/ledger/figures';
import type { HostRequest } from '../../core/ledger/split-host-request';
import { userEnv } from '../../node/capture/launch';
import { readChatLog } from '../../node/hosts/chat-log';
import { runHost, whatRuns } from '../../node/hosts/run-host';
import { saveCapture, surfaceOn } from '../../node/hosts/save-capture';
import type { Call } from './call';

const HOW_TO_EXPORT =
  'Send one message in Copilot Chat\'s agent mode here. Then run "Show Chat Debug View", and ' +
  'choose "Export All as JSON" on that message.';

export async function measureHost(call: Call): Promise<void> {
  const { project, target } = call;
  const host = target.logs ? LOGGING_HOST : await chosen(call);
  const request = host && (await requestOf(call, host));
  if (!host || !request) return;
  await call.takeIn(await saveCapture(project, host, request));
  const surface = await surfaceOn(project, host);
  const shown = project.shown.surfaces.withId(surface.id);
  call.tell(
    `${surface.title} sends ${totalFigure(surface)} tokens before you type.`,
    shown
      ? 'The Floor view lists its parts under "Before you type".'
      : `Run "${TITLES.switchHost}" to see its parts.`,
  );
}

async function chosen(call: Call): Promise<HostId | undefined> {
  const named = call.project.shown.surfaces.withId(call.target.surface ?? '')?.host;
  if (named) return named;
  const hosts = [...RUNNABLE_HOSTS, LOGGING_HOST].map((id) => ({ id, label: HOSTS[id].title }));
  return (await call.pick('Which coding agent do you want to measure?', hosts))[0]?.id;
}

/** A host starts only in a trusted workspace, and once the user has seen what that runs. */
async function requestOf(call: Call, host: HostId): Promise<HostRequest | undefined> {
  const { project, session, target } = call;
  const { title } = HOSTS[host];
  if (target.logs?.[0]) return readChatLog(target.logs[0]);
  if (!isRunnable(host)) {
    if (host !== LOGGING_HOST || !session.views)
      throw new UserError('hostNotRunnable', title, [...RUNNABLE_HOSTS]);
    if ((await call.choose(HOW_TO_EXPORT, TITLES.importChatLog)) === 0)
      await session.run('importChatLog', { uri: target.uri });
    return undefined;
  }
  if (!session.trusted) throw new UserError('untrusted');
  const question = `To measure ${title}, ${whatRuns(host, await surfaceOn(project, host))}`;
  if ((await call.choose(question, 'Start and measure')) !== 0) return undefined;
  const env = userEnv(session.product.env);
  return call.withProgress(`Measuring ${title}`, ({ signal }) =>
    runHost(host, { root: project.onDisk.root, env, signal }),
  );
}
