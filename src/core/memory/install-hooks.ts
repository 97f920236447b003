import { UserError } from '../base/errors/user-error';
import type { Files } from '../base/files';
import { nameOf } from '../base/paths';
import { changeOf } from '../base/text/edits';
import type { Fix } from '../base/problem';
import { withLf } from '../base/text/source';
import { TITLES } from '../base/titles';
import { foundryHookSource, HOOK_EVENTS, HOOK_FORMAT, SETTINGS_FILE } from './hook-events';
import { SETTINGS_LAYERS } from './hook-events';
import { parseSettings, SCRIPT_FILE, withHook, withoutHook } from './hook-settings';
import { STORE } from './layout';
import { MEMORY_SKILL } from './memory-skill';

const SKILL_FILE = '.claude/skills/project-memory/SKILL.md';

/** Adds the hooks, their script and the skill. Nothing the second time. */
export function installHooks(files: Files, script: string): Fix {
  const title = TITLES.installHooks;
  const notes: string[] = [];
  const saved = files.read(SETTINGS_FILE) ?? '';
  parseSettings(saved);

  const sources = HOOK_EVENTS.map((event) => foundryHookSource(files, event));
  const events = HOOK_EVENTS.filter((_, at) => !sources[at]);
  for (const source of new Set(sources.filter(Boolean))) {
    const covered = HOOK_EVENTS.filter((_, at) => sources[at] === source).join(', ');
    notes.push(
      `Foundry's own hooks are enabled in ${source}, so these were not added: ${covered}.`,
    );
  }
  // Foundry's plugin brings memory tools too, so the skill would only add to the floor.
  if (events.length === 0) return { title, changes: [], notes };

  const skill = installed(files, SKILL_FILE, MEMORY_SKILL);
  if (skill !== undefined && skill !== MEMORY_SKILL) {
    notes.push(`${SKILL_FILE} has been edited, and was kept. Delete it to get the original.`);
  }
  if (!files.exists(STORE)) {
    notes.push(
      `The hooks do nothing until there is a ${STORE} folder. Run \`footprint memory init\` to make one.`,
    );
  }
  const oldScript = installed(files, SCRIPT_FILE, HOOK_FORMAT);
  if (oldScript && !formatOf(oldScript)) throw new UserError('hookScriptForeign', SCRIPT_FILE);
  const isCurrent = oldScript === withLf(script);
  const changes = [
    ...(isCurrent ? [] : changeOf(SCRIPT_FILE, files.read(SCRIPT_FILE) ?? '', script)),
    ...(skill === undefined ? changeOf(SKILL_FILE, '', MEMORY_SKILL) : []),
    ...changeOf(SETTINGS_FILE, saved, events.reduce(withHook, saved)),
  ];
  return { title, changes, notes };
}

/** Takes out what `installHooks` added, given the saved files. The memory itself stays. */
export function uninstallHooks(files: Files): Fix {
  const saved = files.read(SETTINGS_FILE) ?? '';
  const settings = HOOK_EVENTS.reduce(withoutHook, saved);
  const emptied = settings !== saved && settings.replace(/\s/g, '') === '{}';
  const caller = SETTINGS_LAYERS.find((file) =>
    (file === SETTINGS_FILE ? settings : files.read(file))?.includes(nameOf(SCRIPT_FILE)),
  );
  const hasScript = formatOf(installed(files, SCRIPT_FILE, HOOK_FORMAT) ?? '') > 0;
  const skill = installed(files, SKILL_FILE, MEMORY_SKILL);
  const edited = skill !== undefined && skill !== MEMORY_SKILL;
  return {
    title: TITLES.uninstallHooks,
    changes: emptied ? [] : changeOf(SETTINGS_FILE, saved, settings),
    deletes: [
      ...(emptied ? [SETTINGS_FILE] : []),
      ...(hasScript && !caller ? [SCRIPT_FILE] : []),
      ...(skill === MEMORY_SKILL ? [SKILL_FILE] : []),
    ],
    notes: [
      ...(hasScript && caller ? [`${caller} still names ${SCRIPT_FILE}, so it was kept.`] : []),
      ...(edited ? [`${SKILL_FILE} has been edited, and was kept.`] : []),
    ],
  };
}

/** One of the files that we install, with LF line ends. Refuses one of a newer format than `ours`. */
function installed(files: Files, file: string, ours: string): string | undefined {
  const text = files.read(file);
  if (text && formatOf(text) > formatOf(ours)) throw new UserError('hookFormatNewer', file);
  return text && withLf(text);
}

/** 0 for a file that is not ours. */
function formatOf(text: string): number {
  return Number(/footprint-(?:hook|skill)\/(\d+)/.exec(text)?.[1] ?? 0);
}
