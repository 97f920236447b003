import { join } from 'pathe';
import type { Entry } from '../base/entries';
import { isPersonal } from '../base/files';
import { isOutside } from '../base/paths';
import { stringOf, stringsOf, valueAt } from '../base/text/values';
import type { Injection, Loading } from './host';
import type { McpConfig, McpFacts } from './mcp-facts';

// The pieces that several hosts' files are built from.

/** The hosts turn a share of the window into characters or bytes at this rate. */
export const CHARACTERS_PER_TOKEN = 4;

/** The keys of the Agent Skills specification. */
export const SKILL_KEYS = 'name description license compatibility metadata allowed-tools'.split(
  ' ',
);

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'];

/** Stands for the checkout's own path, so that a floor is the same on every machine. */
export const absolute = (file: string): string => join('/home/user/project', file);

/** For the heading of any instruction file, since a link's path differs between checkouts. */
export const SOME_FILE = absolute('AGENTS.md');

export const always = (note: string): Loading => ({ load: 'always', note });
export const deferred = (note: string): Loading => ({ load: 'deferred', note });
export const onDemand = (note: string): Loading => ({ load: 'on-demand', note });
export const optional = (note: string, reason?: string): Loading => ({
  load: 'optional',
  note,
  reason,
});

/** What an entry says of how it loads. */
export function loadFields(
  loading: Loading,
): Pick<Entry, 'load' | 'reach' | 'notes' | 'notLoaded' | 'loose'> {
  const { load, reach, note, reason, loose } = loading;
  const notLoaded = load === 'optional' ? (reason ?? note?.replace(/\.$/, '')) : undefined;
  return { load, reach, notes: note ? [note] : [], notLoaded: notLoaded || undefined, loose };
}

export function manualOnly(why: string): Loading {
  return onDemand(`Not listed, so only the user can run it: ${why}.`);
}

export function alsoAtHome(...paths: string[]): string[] {
  return paths.flatMap((path) => [path, `~/${path}`]);
}

/** A path as a setting writes it. Undefined where it differs from machine to machine. */
export function pathFrom(folder: string, written: string): string | undefined {
  const path = join(isPersonal(written) ? '' : folder, written).replace(/\/$|^\.\/?$/g, '');
  if (isOutside(written) && !/^(\.\.|~\/)/.test(written)) return undefined;
  // Climbing out of the home folder must not land in the project.
  return isPersonal(path) === (isPersonal(`${folder}/`) || isPersonal(written)) ? path : undefined;
}

export function bullet({ name, description }: { name: string; description: string }): string {
  return description ? `- ${name}: ${description}` : `- ${name}`;
}

/** The line that lists an agent which is written in a settings file, and not in a file of its own. */
export function configuredAgent(table: string, name: string, settings: unknown): Injection[] {
  const description = stringOf(valueAt(settings, 'description'));
  if (!description) return [];
  const note = 'Its name and description are listed on every turn.';
  const text = bullet({ name, description });
  return [{ name: `agent ${name}`, path: [table, name, 'description'], note, text }];
}

/** An XML element with a child on each line. Empty children are left out. */
export function element(
  tag: string,
  children: Record<string, string | undefined>,
  indent = '',
): string {
  const lines = Object.entries(children)
    .filter(([, text]) => text)
    .map(([child, text]) => `${indent}${indent}<${child}>${text}</${child}>`);
  return [`${indent}<${tag}>`, ...lines, `${indent}</${tag}>`].join('\n');
}

/** A name as the model APIs accept it. */
export function apiName(name: string): string {
  return name.replace(/[^\w-]/g, '_');
}

/** Whether a pattern, in which `*` stands for any text, matches a whole name. */
export function matchesStars(pattern: string, name: string): boolean {
  const [first = '', ...pieces] = pattern.split('*');
  const last = pieces.pop();
  if (last === undefined) return pattern === name;
  let at = first.length;
  for (const piece of pieces) {
    const found = name.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return name.startsWith(first) && name.endsWith(last) && at <= name.length - last.length;
}

/** For a host whose server entries have an allow list, and maybe a deny list, which wins. */
export function toolLists(allowKey: string, denyKey?: string): Partial<McpFacts> {
  return {
    leavesOut({ settings }, tool) {
      if (denyKey && stringsOf(settings[denyKey]).includes(tool))
        return `Its server lists it under ${denyKey}.`;
      const allowed = Array.isArray(settings[allowKey]) ? stringsOf(settings[allowKey]) : ['*'];
      const isAllowed = allowed.includes(tool) || allowed.includes('*');
      return isAllowed ? undefined : `Its server's ${allowKey} leaves it out.`;
    },
    // Names that the allow list already holds stay in it.
    keepOnly({ file, path, settings }, kept, dropped) {
      const listed = stringsOf(settings[allowKey]).filter(
        (one) => !['*', ...dropped].includes(one),
      );
      return [{ file, path: [...path, allowKey], value: [...new Set([...listed, ...kept])] }];
    },
    toolSwitch: ({ file, path }, value) =>
      denyKey ? { file, path: [...path, denyKey, -1], value } : undefined,
  };
}

/** Configs of one form. */
export function configsAt(files: string[], form: Omit<McpConfig, 'file'>): McpConfig[] {
  return files.map((file) => ({ ...form, file }));
}
