import { dirname, relative } from 'pathe';
import { UserError } from '../../base/errors/user-error';
import { settingChanges } from '../../hosts/setting-changes';
import type { ProjectView } from '../../project/view';
import { parseSnapshot, snapshotFile } from '../../readers/servers/snapshot';
import { hostOfServer, measuredServer, priced } from '../measured-server';
import type { MeasuredServer, ServerFix } from '../measured-server';
import { skillFileOf, skillNameOf, skillText } from './scaffold';
import { bodyOf, listingOf, referencesOf, wordsOf } from './server-pages';
import type { ServerSkill } from './server-pages';
import { startOf } from './skill-server';
import type { SkillServer, Start } from './skill-server';

/** In a tool's name, a sign that it works on what an earlier call left in the server's memory. */
const STATE_WORDS = new Set(
  `browser navigate click tab session connect disconnect login transaction rollback breakpoint debug
  repl terminal subscribe attach activate sequentialthinking toolset`.split(/\s+/),
);

/**
 * Puts a configured server behind a skill, and switches it off in the host. Throws a UserError where
 * that would not work, or would save nothing.
 */
export async function serverToSkill(
  project: ProjectView,
  name: string,
  host = hostOfServer(project, name),
): Promise<ServerFix & { created: string }> {
  const server = measuredServer(project, name, host);
  const { entry } = server;
  const refuse = (cause: string): UserError => new UserError('serverLeftAlone', name, cause);
  if (server.tools.length === 0) throw refuse('it has no tools that are on');
  const { needs, withheld, ...start } = startOf(entry);
  const off = server.host.mcp?.switchOff?.(entry);
  if (!off && withheld.length > 0) {
    throw refuse(
      'its entry would have to go, and a credential is written in it. Make that a variable first',
    );
  }

  const skillName = skillNameOf(name) || 'mcp-server';
  const created = skillFileOf(skillName, host);
  const folder = dirname(created);
  const skill: ServerSkill = {
    server: name,
    folder,
    tools: server.tools.map((tool) => tool.entry.definition),
    instructions: parseSnapshot(project.source(snapshotFile(name))).snapshot?.instructions ?? '',
    needs,
  };
  const settings: SkillServer = {
    schema: 'footprint-skill-server/1',
    project: relative(`/${folder}`, '/'),
    ...start,
    tools: skill.tools.map((tool) => tool.name),
  };
  const texts: [string, string][] = [
    ['SKILL.md', skillText(skillName, listingOf(skill), bodyOf(skill))],
    ['server.json', `${JSON.stringify(settings, null, 2)}\n`],
    ['scripts/call.mjs', new TextDecoder().decode(project.context.readAsset('call.mjs'))],
    ...referencesOf(skill),
  ];
  const files = texts.map(([file, text]) => ({
    file: `${folder}/${file}`,
    edits: [{ start: 0, end: 0, text }],
  }));
  const taken = files.find(({ file }) => project.files.exists(file));
  if (taken) throw new UserError('fileExists', taken.file);

  const removal = { file: entry.file, path: entry.path, value: undefined };
  const changes = [...files, ...settingChanges(project.files, [off ?? removal])];
  const fix = await priced(project, server, `Put ${name} behind a skill`, changes);
  if (fix.saves <= 0)
    throw refuse(`the skill would send no less on every turn than ${server.host.title} does now`);
  const warning = cautions(server, { needs, withheld, ...start }, off === undefined).join(' ');
  return { ...fix, effect: 'moves', created, warning };
}

function cautions(
  { host, entry, tools }: MeasuredServer,
  start: Start,
  isRemoved: boolean,
): string[] {
  const stateful = tools.find((tool) =>
    wordsOf(tool.entry.name).some((word) => STATE_WORDS.has(word)),
  );
  const sendsToken = Object.keys(start.headers ?? {}).length > 0 || start.needs.length > 0;
  return [
    stateful &&
      `${entry.name} seems to keep state between calls (it has ${stateful.entry.name}). ` +
        'The skill starts a new session for each command, so that state is lost.',
    `${host.title} will ask to run the skill's command, and no longer for each tool.`,
    start.withheld.length > 0 &&
      `No credential is copied from ${entry.file}: set ${[...new Set(start.withheld)].join(', ')} in the environment.`,
    start.url && !sendsToken && "If the server needs a sign-in, the skill can't give it one.",
    isRemoved &&
      `The entry leaves ${entry.file}, which has no switch for it. Delete ${snapshotFile(entry.name)} afterwards.`,
  ].filter((caution) => typeof caution === 'string');
}
