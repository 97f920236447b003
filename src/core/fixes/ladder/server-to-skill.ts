import { dirname } from 'pathe';
import { UserError } from '../../base/errors/user-error';
import type { HostId } from '../../hosts/hosts';
import { configuredServers } from '../../hosts/mcp-config';
import { settingChanges } from '../../hosts/setting-changes';
import type { ProjectView } from '../../project/view';
import { parseSnapshot, snapshotFileOf } from '../../readers/servers/snapshot';
import { urlOf } from '../../readers/servers/target';
import { measuredServer, priced } from '../measured-server';
import type { MeasuredServer, ServerFix } from '../measured-server';
import { barriersTo, describeBarriers, isOff } from './callable';
import { skillFileOf, skillNameOf } from './scaffold';
import { pagesOf, wordsOf } from './server-pages';

/** In a tool's name, a sign that it works on what an earlier call left in the server's memory. */
const STATE_WORDS = new Set(
  `browser navigate click tab session connect disconnect login transaction rollback breakpoint debug
  repl terminal subscribe attach activate sequentialthinking toolset`.split(/\s+/),
);

/** A name that a shell and a SKILL.md both take as text, inside double quotes. */
const PLAIN_NAME = /^[\p{L}\p{N}_@][\p{L}\p{N} _.:/@+()-]*$/u;

/**
 * Puts a configured server behind a skill, and switches it off in the host. Throws a UserError where
 * that would not work, would get round a control, or would save nothing.
 */
export async function serverToSkill(
  project: ProjectView,
  name: string,
  hostId?: HostId,
): Promise<ServerFix & { created: string }> {
  const server = measuredServer(project, name, hostId);
  const { entry } = server;
  const host = server.host.id;
  const refuse = (cause: string): UserError => new UserError('serverLeftAlone', name, cause);
  const snapshot = snapshotFileOf(entry, project.files);
  const { tools = [], instructions = '' } = parseSnapshot(project.source(snapshot)).snapshot ?? {};
  const names = tools.map(({ definition }) => definition.name);
  const obstacle = obstacleTo(project, server, names);
  if (obstacle) throw refuse(obstacle);
  const off = server.host.mcp?.switchOff?.(entry);
  if (!off) {
    throw refuse(
      `no setting in the project switches a server off in ${server.host.title} and keeps its entry, which the skill would read`,
    );
  }

  const skillName = skillNameOf(name) || 'mcp-server';
  const created = skillFileOf(skillName, host);
  const folder = dirname(created);
  const { servers } = configuredServers(project.files, host);
  const pages = pagesOf(skillName, {
    server: name,
    host: servers.filter((one) => one.name === name).length > 1 ? host : undefined,
    tools: server.tools.map((tool) => tool.entry.definition),
    instructions,
  });
  const files = pages.map(([file, text]) => ({
    file: `${folder}/${file}`,
    edits: [{ start: 0, end: 0, text }],
    // A snapshot that Git ignores may repeat a secret.
    from: snapshot,
  }));
  const taken = files.find(({ file }) => project.files.exists(file));
  if (taken) throw new UserError('fileExists', taken.file);

  const changes = [...files, ...settingChanges(project.files, [off])];
  const fix = await priced(project, server, `Put ${name} behind a skill`, changes);
  if (fix.saves <= 0)
    throw refuse(`the skill would send no less on every turn than ${server.host.title} does now`);
  return { ...fix, created, warning: cautions(server).join(' ') };
}

/** Why `footprint call` can't stand in for the host. `listed` includes the tools that are off. */
function obstacleTo(
  project: ProjectView,
  { entry, tools }: MeasuredServer,
  listed: string[],
): string | undefined {
  const { name, file, settings } = entry;
  const files = project.filesWithHome;
  // What the entry itself switches off is left out of the skill, and stays off.
  const isLeftOut = (tool: string): boolean =>
    !tools.some((one) => one.entry.name === tool) && isOff(tool, { ...entry, document: {} }, files);
  const barriers = barriersTo(project, name, listed).filter(
    (one) => one.file !== file || !one.tools.every(isLeftOut),
  );
  if (barriers.length > 0) return `a skill would get round ${describeBarriers(barriers)}`;
  const blockedIn = entry.config.blockedIn?.(entry, files, project.context.projectPath);
  if (blockedIn) return `${blockedIn} switches it off`;
  if (tools.length === 0) return 'it has no tools that are on';
  if (settings.oauth) return "it needs a sign-in, which the skill's command can't keep";
  if (settings.sandboxEnabled === true) return "the skill's command would start it with no sandbox";
  return PLAIN_NAME.test(name) ? undefined : "its name can't be written in a command. Rename it";
}

function cautions({ host, entry, tools }: MeasuredServer): string[] {
  const stateful = tools.find((tool) =>
    wordsOf(tool.entry.name).some((word) => STATE_WORDS.has(word)),
  );
  return [
    stateful &&
      `${entry.name} seems to keep state between calls (it has ${stateful.entry.name}). ` +
        'The skill starts a new session for each command, so that state is lost.',
    `This gives up ${host.title}'s permission prompt for each tool: it will ask only about the skill's command. ` +
      'The model sees the tools only once it opens the skill.',
    'The skill needs the footprint command on the PATH of everyone who uses it.',
    urlOf(entry.settings) && "If the server needs a sign-in, the skill can't give it one.",
  ].filter((caution) => typeof caution === 'string');
}
