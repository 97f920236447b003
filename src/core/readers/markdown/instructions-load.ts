import { basename, dirname } from 'pathe';
import picomatch from 'picomatch';
import type { Load } from '../../base/entries';
import { isPersonal } from '../../base/files';
import type { Files } from '../../base/files';
import type { RuleFolder, ScopeKey } from '../../hosts/host';
import { HOSTS } from '../../hosts/hosts';
import { splitAt } from '../../hosts/locations';
import { claudeSetting, settingIn, oneOrMany } from '../../hosts/settings';
import type { ReadContext } from '../reader';
import { isTrue, itemsOf } from './frontmatter';
import type { Frontmatter } from './frontmatter';

export interface Verdict {
  load: Load;
  note: string;
  /** Its frontmatter is meant to scope it, but the host can't read it. */
  unscoped?: boolean;
}

const ALL = Object.values(HOSTS).map(({ instructions }) => instructions);
const NAMES = new Set(
  ALL.flatMap(({ names, files }) => [...names, ...files].map((f) => basename(f))),
);
const RULES = [...new Set(ALL.flatMap(({ rules }) => rules))];

function holds({ folder, suffix }: RuleFolder, file: string): boolean {
  return file.endsWith(suffix) && splitAt(file, folder) !== undefined;
}

/** A rule's frontmatter says when it loads, and is not sent. */
export function isRuleFile(file: string): boolean {
  return file.endsWith('.instructions.md') || RULES.some((rule) => holds(rule, file));
}

export function isInstructionsFile(file: string): boolean {
  return NAMES.has(file.slice(file.lastIndexOf('/') + 1)) || isRuleFile(file);
}

export function isPersonalInstructions(file: string): boolean {
  return isPersonal(file) || basename(file) === 'CLAUDE.local.md';
}

/** Codex's override is one user's where Git ignores it, and else the project's. */
export function isIgnoredOverride(file: string, { files, isIgnored }: ReadContext): boolean {
  const isOverride = basename(file) === 'AGENTS.override.md' && !isPersonal(file);
  return isOverride && isIgnored?.(file, files) === true;
}

/** When the chosen host loads an instruction file or a rule, and why. */
export function verdictOn(
  file: string,
  frontmatter: Frontmatter | undefined,
  context: ReadContext,
): Verdict {
  const { title, instructions } = HOSTS[context.host];
  const rule = instructions.rules.find((candidate) => holds(candidate, file));
  const base = rule ? splitAt(file, rule.folder)?.base : baseOf(file, context);
  if (base === undefined) return { load: 'optional', note: `${title} does not load this file.` };
  if (context.host === 'claude-code' && isExcluded(file, context.files)) {
    return { load: 'optional', note: 'claudeMdExcludes leaves it out.' };
  }
  const rival = rivalOf(file, context);
  if (rival) return { load: 'optional', note: `${title} loads ${rival} instead.` };
  const unscoped = context.host === 'claude-code' && !!rule && losesScope(frontmatter);
  const scope = rule && !unscoped && scopeOf(rule.scope, frontmatter);
  if (scope) return { load: 'on-demand', note: `${title} loads it ${scope}.` };
  if (/^(\.\.\/)*$/.test(base))
    return { load: 'always', note: `${title} sends it on every turn.`, unscoped };
  return { load: 'on-demand', note: `${title} loads it for work in ${base}.` };
}

/** The folder that a file speaks for, with its slash. Undefined where the host ignores the file. */
function baseOf(file: string, { files, host }: ReadContext): string | undefined {
  const { instructions } = HOSTS[host];
  if (instructions.files.includes(file)) return '';
  if (isPersonal(file)) return undefined;
  const names = (host === 'gemini' && geminiNames(files)) || instructions.names;
  const lengths = names.filter((name) => `/${file}`.endsWith(`/${name}`)).map((n) => n.length);
  return lengths.length > 0 ? file.slice(0, -Math.max(...lengths)) : undefined;
}

function geminiNames(files: Files): string[] | undefined {
  const names = oneOrMany(settingIn(files, '.gemini/settings.json', 'context', 'fileName'));
  return names.length > 0 ? names : undefined;
}

function rivalOf(file: string, context: ReadContext): string | undefined {
  const { files, host } = context;
  const { givesWay = {}, rootDecides } = HOSTS[host].instructions;
  const rivals = givesWay[basename(file)] ?? [];
  const beside = rivals.map((rival) => (file.includes('/') ? `${dirname(file)}/${rival}` : rival));
  return [...beside, ...(rootDecides ? rivals : [])].find(
    (rival) => files.exists(rival) && !isIgnoredOverride(rival, context),
  );
}

/** The patterns are meant for absolute paths, so only those that fit any checkout can match. */
function isExcluded(file: string, files: Files): boolean {
  const setting = claudeSetting(files, isPersonalInstructions(file), 'claudeMdExcludes');
  const patterns = oneOrMany(setting).filter((pattern) => pattern.startsWith('**'));
  return patterns.length > 0 && picomatch(patterns, { dot: true })(file);
}

function losesScope(frontmatter: Frontmatter | undefined): boolean {
  if (!frontmatter?.fields.has('paths')) return false;
  const { fence, closed, fields } = frontmatter;
  return (
    fence > 0 || !closed || [...fields.values()].some(({ flaw }) => flaw && flaw !== 'unquoted')
  );
}

/** When a scoped rule loads. Undefined for a rule that is always on. */
function scopeOf(key: ScopeKey, frontmatter: Frontmatter | undefined): string | undefined {
  const fields = frontmatter?.fields;
  const field = fields?.get(key === 'alwaysApply' ? 'globs' : key);
  const globs = itemsOf(field);
  const everywhere = {
    paths: globs.every((glob) => glob === '**'),
    applyTo: globs.some((glob) => ['**', '**/*', '*'].includes(glob)),
    alwaysApply: isTrue(fields?.get('alwaysApply')),
  };
  if (everywhere[key]) return undefined;
  if (globs.length > 0) return `for files that match ${field?.text ?? globs.join(', ')}`;
  return fields?.get('description')?.text ? 'when the model asks for it' : 'when you mention it';
}
