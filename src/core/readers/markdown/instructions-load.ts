import { isPersonal, skippingFailures } from '../../base/files';
import { childOf, nameOf, parentOf } from '../../base/paths';
import { reachOf } from '../../base/reach';
import { withLf } from '../../base/text/source';
import type { Host, InstructionFacts, Loading, RuleFolder } from '../../hosts/host';
import { ALL_HOSTS, titlesOf } from '../../hosts/hosts';
import { foldersAbove, instructionsOf, isAbove, isUsersOwn } from '../../hosts/locations';
import { INSTRUCTION_FILES, RULE_FOLDERS, splitAt, USERS_IF_IGNORED } from '../../hosts/locations';
import { always, onDemand, optional } from '../../hosts/parts';
import type { ReadContext } from '../reader';
import { isTrue, itemsOf } from './frontmatter';
import type { Frontmatter } from './frontmatter';

export interface InstructionsLoading extends Loading {
  /** Its frontmatter is meant to scope it, but the host can't read it. */
  unscoped?: boolean;
  /** The line that names it on every turn. */
  listing?: string;
}

const NAMES = new Map(INSTRUCTION_FILES.map(nameOf).map((name) => [name.toLowerCase(), name]));

export function holds({ folder, suffix, except }: RuleFolder, file: string): boolean {
  const rest = file.endsWith(suffix) ? splitAt(file, folder)?.rest : undefined;
  return rest !== undefined && !except?.some((name) => rest.startsWith(`${name}/`));
}

/** A rule's frontmatter says when it loads, and is not sent. */
export function isRuleFile(file: string): boolean {
  if (file.endsWith('.instructions.md')) return true;
  return /rules\//i.test(file) && RULE_FOLDERS.some((rule) => holds(rule, file));
}

/** The path that a file in a folder of rules would need, where it ends as another host's rules do. */
export function renamedRule(file: string): string | undefined {
  const [ending] = /(\.instructions)?\.mdc?$/.exec(file) ?? [];
  if (!ending || !/(rules|instructions)\//.test(file) || NAMES.has(nameOf(file).toLowerCase()))
    return undefined;
  const rules = RULE_FOLDERS.filter((rule) => holds({ ...rule, suffix: ending }, file));
  if (rules.some(({ suffix }) => file.endsWith(suffix))) return undefined;
  return rules[0] && file.slice(0, -ending.length) + rules[0].suffix;
}

/** In any letter case, since some disks ignore it. */
export function isInstructionsFile(file: string): boolean {
  return NAMES.has(nameOf(file).toLowerCase()) || isRuleFile(file) || !!renamedRule(file);
}

/** The path as the hosts spell it, such as CLAUDE.md for claude.md. */
export function spelledByHosts(file: string): string {
  const name = isRuleFile(file) ? undefined : NAMES.get(nameOf(file).toLowerCase());
  return name ? childOf(parentOf(file), name) : file;
}

export function isPersonalFile(file: string, { files, isIgnored }: ReadContext): boolean {
  return (
    isUsersOwn(file) || (USERS_IF_IGNORED.includes(nameOf(file)) && !!isIgnored?.(file, files))
  );
}

/** When a host loads an instruction file or a rule, and why. */
export function loadingOf(
  file: string,
  frontmatter: Frontmatter | undefined,
  host: Host,
  context: ReadContext,
): InstructionsLoading {
  const { title, readsAbove } = host;
  const facts = instructionsOf(host, context.files);
  const rule = facts.rules.find((candidate) => holds(candidate, file));
  const base = baseOf(file, facts);
  if (base === undefined || (isAbove(base) && !readsAbove?.includes('instructions'))) {
    const where = whereItLoads(file, host);
    return optional(`${title} does not load this file: ${where}.`, where);
  }
  const excluded = facts.excludes?.(file, isUsersOwn(file), context.files);
  if (excluded) return optional(excluded);
  const rival = rivalOf(file, base, facts, context) ?? copyOf(file, base, facts, context);
  if (rival) return optional(`${title} loads ${rival} instead.`, `${rival} takes its place`);

  const unscoped = facts.strictScope && !!rule && losesScope(frontmatter);
  const scope = rule && !unscoped ? scopeOf(rule, frontmatter) : undefined;
  const isHere = base === '' || isAbove(base);
  const description = frontmatter?.fields.get('description')?.text ?? '';
  const globs = rule ? globsOf(rule, frontmatter) : '';
  const listing =
    rule && isHere ? facts.ruleLine?.({ file, description, globs, always: !scope }) : '';
  const listed = listing ? 'lists it on every turn, and ' : '';
  if (!isHere && facts.skipsSubfolders)
    return onDemand(`${title} loads it only where ${base} is the open folder.`);
  // A rule with no globs waits until it is asked for, which no file brings about.
  const hasReach = !isAbove(base) && (!scope || globs !== '');
  const reach = hasReach ? reachOf(base, scope && globs) : undefined;
  if (scope) return { ...onDemand(`${title} ${listed}loads it ${scope}.`), listing, reach };
  if (isHere) return { ...always(''), unscoped, listing };
  return { ...onDemand(`${title} loads it for work in ${base}.`), reach };
}

function whereItLoads(file: string, host: Host): string {
  const readers = ALL_HOSTS.filter(
    (other) => other !== host && baseOf(file, other.instructions) !== undefined,
  );
  if (readers.length > 0) return `it is for ${titlesOf(readers)}`;
  const [home] = RULE_FOLDERS.filter(({ suffix }) => file.endsWith(suffix)).sort(
    (a, b) => b.suffix.length - a.suffix.length,
  );
  if (home && isRuleFile(file)) return `such rules load from ${home.folder}`;
  return 'no coding agent looks for it here';
}

/** The folder that a file speaks for, with its slash. Undefined where the host ignores the file. */
function baseOf(file: string, { files, names, rules }: InstructionFacts): string | undefined {
  const rule = rules.find((one) => holds(one, file));
  if (rule) return splitAt(file, rule.folder)?.base;
  if (files.includes(file)) return '';
  if (isPersonal(file)) return undefined;
  const lengths = names.filter((name) => `/${file}`.endsWith(`/${name}`)).map((n) => n.length);
  return lengths.length > 0 ? file.slice(0, -Math.max(...lengths)) : undefined;
}

function rivalOf(
  file: string,
  base: string,
  facts: InstructionFacts,
  context: ReadContext,
): string | undefined {
  const givesWay = new Map(Object.entries(facts.givesWay ?? {}));
  const rivals = givesWay.get(file.slice(base.length)) ?? givesWay.get(nameOf(file));
  if (!rivals) return undefined;
  const further = facts.givesWayAbove ? ['', ...foldersAbove(context.files)] : [];
  const bases = isPersonal(file) ? [`${parentOf(file)}/`] : [base, ...further];
  const counts = (rival: string): boolean => isPersonal(file) || !isPersonalFile(rival, context);
  return rivals
    .flatMap((rival) => (isPersonal(rival) ? [rival] : bases.map((one) => one + rival)))
    .find((rival) => context.files.exists(rival) && counts(rival));
}

function copyOf(
  file: string,
  base: string,
  { skipsCopies, names }: InstructionFacts,
  { files }: ReadContext,
): string | undefined {
  const beside = skipsCopies ? names.map((name) => base + name) : [];
  const textOf = (path: string): string => withLf(skippingFailures(files).read(path) ?? '');
  const earlier = beside.slice(0, Math.max(0, beside.indexOf(file)));
  return earlier.find((other) => files.exists(other) && textOf(other) === textOf(file));
}

function losesScope(frontmatter: Frontmatter | undefined): boolean {
  if (!frontmatter?.fields.has('paths')) return false;
  const { fence, closed, fields } = frontmatter;
  return (
    fence > 0 || !closed || [...fields.values()].some(({ flaw }) => flaw && flaw !== 'unquoted')
  );
}

function globsOf({ scope }: RuleFolder, frontmatter: Frontmatter | undefined): string {
  const field = frontmatter?.fields.get(scope === 'alwaysApply' ? 'globs' : scope);
  return field?.text ?? itemsOf(field).join(', ');
}

/** When a scoped rule loads. Undefined for a rule that is always on. */
function scopeOf(rule: RuleFolder, frontmatter: Frontmatter | undefined): string | undefined {
  const fields = frontmatter?.fields;
  const everywhere = {
    paths: itemsOf(fields?.get('paths')).every((glob) => glob === '**'),
    applyTo: itemsOf(fields?.get('applyTo')).some((glob) => ['**', '**/*', '*'].includes(glob)),
    alwaysApply: isTrue(fields?.get('alwaysApply')),
  };
  const globs = globsOf(rule, frontmatter);
  if (everywhere[rule.scope] || (rule.isOnByDefault && !globs)) return undefined;
  if (globs) return `for files that match ${globs}`;
  return fields?.get('description')?.text ? 'when the model asks for it' : 'when you mention it';
}
