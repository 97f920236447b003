import { dirname, join } from 'pathe';
import type { Load } from '../../base/entries';
import { isPersonal } from '../../base/files';
import type { Files } from '../../base/files';
import { HOSTS } from '../../hosts/hosts';
import { splitAt } from '../../hosts/locations';
import { claudeSetting, settingIn, oneOrMany, valueAt } from '../../hosts/settings';
import type { ReadContext } from '../reader';
import { isTrue, itemsOf } from './frontmatter';
import type { Field } from './frontmatter';
import { foldersFor } from './listed-place';
import type { Place } from './listed-place';

export interface Candidate {
  file: string;
  name: string;
  place: Place;
  fields: Map<string, Field>;
}

export interface Standing {
  load: Load;
  note?: string;
  /** The listing holds its name and no description. */
  nameOnly?: boolean;
}

/** Whether the host lists it, and why not. */
export function standingOf(candidate: Candidate, context: ReadContext): Standing {
  const { place } = candidate;
  if (place.plugin && !place.plugin.enabled) {
    const note = `The plugin "${place.plugin.name}" is not enabled in .claude/settings.json.`;
    return { load: 'optional', note };
  }
  const own = ownCopyOf(candidate, context);
  if (own) return { load: 'optional', note: `${HOSTS[context.host].title} loads ${own} instead.` };
  const hidden = manualStanding(candidate, context) ?? overridden(candidate, context);
  return hidden ?? scoped(candidate, context) ?? { load: 'always' };
}

/** Whether the host reads `disable-model-invocation` in such a file. */
export function honoursManualKey({ kind, dialect }: Place, { host }: ReadContext): boolean {
  if (kind === 'agent') return dialect === 'copilot';
  if (kind === 'command') return HOSTS[dialect].commands.listed;
  return HOSTS[host].skills.manualBy === 'frontmatter';
}

/** Projects keep a copy of one skill for each host that they support, and each host lists one. */
function ownCopyOf({ file, place }: Candidate, { files, host }: ReadContext): string | undefined {
  const { home, kind } = place;
  const folders = foldersFor(kind, host).filter((folder) => !isPersonal(folder));
  if (!home || isPersonal(file) || folders.some((folder) => splitAt(file, folder)))
    return undefined;
  // Copilot names an agent's file NAME.agent.md, and the other hosts NAME.md.
  const stem = home.rest.replace(/(\.agent)?\.md$/, '');
  const ways = kind === 'agent' ? [`${stem}.md`, `${stem}.agent.md`] : [home.rest];
  return folders
    .flatMap((folder) => ways.map((way) => `${home.base}${folder}/${way}`))
    .find((copy) => files.exists(copy) && files.realPath(copy) !== files.realPath(file));
}

function manualStanding(candidate: Candidate, context: ReadContext): Standing | undefined {
  const { file, place, fields } = candidate;
  const manual = (why: string): Standing => ({
    load: 'on-demand',
    note: `Not listed, so only the user can run it: ${why}.`,
  });
  if (honoursManualKey(place, context) && isTrue(fields.get('disable-model-invocation'))) {
    return manual('disable-model-invocation is set');
  }
  if (place.kind === 'agent') {
    const optedOut = place.dialect === 'copilot' && fields.get('infer')?.text === 'false';
    return optedOut ? manual('infer is false') : undefined;
  }
  if (place.kind === 'command') {
    const { commands, title } = HOSTS[place.dialect];
    return commands.listed ? undefined : manual(`${title} lists no commands`);
  }
  if (HOSTS[context.host].skills.manualBy !== 'openai.yaml') return undefined;
  const policy = join(dirname(file), 'agents/openai.yaml');
  const implicit = settingIn(context.files, policy, 'policy', 'allow_implicit_invocation');
  return implicit === false ? manual('agents/openai.yaml forbids implicit invocation') : undefined;
}

function overridden(candidate: Candidate, { files, host }: ReadContext): Standing | undefined {
  const { file, name, place } = candidate;
  if (place.kind === 'agent') return undefined;
  if (host === 'codex' && isDisabledInCodex(file, files)) {
    return { load: 'optional', note: 'Turned off under skills.config in config.toml.' };
  }
  if (host !== 'claude-code' || place.plugin) return undefined;
  const override = [name, place.name]
    .map((key) => claudeSetting(files, isPersonal(file), 'skillOverrides', key))
    .find(Boolean);
  const note = `skillOverrides sets it to "${String(override)}".`;
  if (override === 'name-only') return { load: 'always', note, nameOnly: true };
  if (override === 'user-invocable-only') return { load: 'on-demand', note };
  return override === 'off' ? { load: 'optional', note } : undefined;
}

function scoped({ place, fields }: Candidate, { host }: ReadContext): Standing | undefined {
  if (host !== 'claude-code' || place.kind !== 'skill' || place.plugin) return undefined;
  const globs = itemsOf(fields.get('paths'));
  if (globs.every((glob) => glob === '**')) return undefined;
  return {
    load: 'on-demand',
    note: `Listed only for work on files that match ${globs.join(', ')}.`,
  };
}

/** Codex's paths are absolute, so they are matched by their end. */
function isDisabledInCodex(file: string, files: Files): boolean {
  const config = isPersonal(file) ? '~/.codex/config.toml' : '.codex/config.toml';
  const tail = `/${file.replace(/^~\//, '')}`;
  return [settingIn(files, config, 'skills', 'config')]
    .flat()
    .filter((skill) => valueAt(skill, 'enabled') === false)
    .flatMap((skill) => oneOrMany(valueAt(skill, 'path')))
    .some((path) => [join('/', path), join('/', path, 'SKILL.md')].some((p) => p.endsWith(tail)));
}
