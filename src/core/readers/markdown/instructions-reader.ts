import { nameOf } from '../../base/paths';
import { withLf } from '../../base/text/source';
import type { Source } from '../../base/text/source';
import type { Host } from '../../hosts/host';
import { HOSTS } from '../../hosts/hosts';
import { always, optional } from '../../hosts/parts';
import { loadingIn, pathsIn, pluginsAround, referencesTo } from '../../hosts/plugins';
import type { ReadContext, Reader, Reading } from '../reader';
import { frontmatterOf } from './frontmatter';
import { frontmatterProblems } from './frontmatter-problems';
import { cutOf } from './instructions-cap';
import { entryOf, withImports } from './instructions-imports';
import type { InstructionsReading } from './instructions-imports';
import { isInstructionsFile, isPersonalFile, isRuleFile } from './instructions-load';
import { loadingOf, renamedRule, spelledByHosts } from './instructions-load';
import type { InstructionsLoading } from './instructions-load';
import { contentOf } from './instructions-text';
import { opensAs } from './letter-case';
import { neverLoaded } from './never-loaded';
import { textLinkTarget } from './text-links';

/** Instruction files and rules, with what they import. */
export const instructionsReader: Reader = { perHost: true, matches: isInstructionsFile, read };

async function read(source: Source, context: ReadContext): Promise<Reading> {
  const { files } = context;
  const host = HOSTS[context.host];
  const file = spelledByHosts(source.file);
  if (!opensAs(source.file, file, files) || textLinkTarget(source, files)) return {};
  const renamed = renamedRule(file);
  if (renamed) return misnamed(source, renamed, context);
  const isRule = isRuleFile(file);
  const frontmatter = isRule ? frontmatterOf(source) : undefined;
  const own = loadingOf(file, frontmatter, host, context);
  const around = isRule ? [] : pluginsAround(file, files);
  const plugins = around.filter((plugin) => pathsIn(plugin, 'context').includes(file));
  const [plugin] = plugins;
  if (!plugin && context.onlyLoaded && own.load === 'optional') return {};

  const readAs = async (loading: InstructionsLoading, by: Host): Promise<InstructionsReading> => {
    const loads = loading.load !== 'optional';
    const cut = loads ? cutOf(source, by, context) : undefined;
    const { text, mentions } = cut
      ? { text: cut.text, mentions: [] }
      : await contentOf(source, loads ? by.instructions : {});
    const entry = entryOf(source, text, loading, isPersonalFile(file, context));
    if (loading.listing) entry.listing = loading.listing;
    if (cut) return { entries: [entry], problems: [cut.problem] };
    return withImports(entry, mentions, by, files);
  };
  const isPlugins = own.load === 'optional' && plugin?.host === host;
  const reading = await readAs(isPlugins ? loadingIn(plugins, host, files) : own, host);
  if (own.unscoped && frontmatter) {
    const outcome = `${host.title} will skip "paths", and send this rule on every turn.`;
    reading.problems.push(...frontmatterProblems(source, frontmatter, outcome));
  }
  if (!plugin) return reading;

  // A plugin's context file brings its imports along, also where this host follows none.
  const byFile = new Map(reading.entries.map((entry) => [entry.file, entry]));
  for (const sent of (await readAs(always(''), plugin.host)).entries) {
    const entry = byFile.get(sent.file) ?? { ...sent, load: 'optional' };
    byFile.set(sent.file, { ...entry, ...referencesTo([plugin], files, () => sent) });
  }
  return { ...reading, entries: [...byFile.values()] };
}

const RULE_KEYS = ['alwaysApply', 'globs', 'applyTo', 'paths', 'description'];

/** Without a rule's frontmatter, it is taken for a note on the folder. */
function misnamed(source: Source, renamed: string, context: ReadContext): Reading {
  const frontmatter = frontmatterOf(source);
  if (context.onlyLoaded || !RULE_KEYS.some((key) => frontmatter?.fields.has(key))) return {};
  const reason = `a rule here loads only as ${nameOf(renamed)}`;
  const message = `This file never loads: ${reason}. Rename it.`;
  const text = withLf(source.text.slice(frontmatter?.bodyStart));
  return {
    entries: [
      entryOf(source, text, optional(message, reason), isPersonalFile(source.file, context)),
    ],
    problems: [neverLoaded(source, message, context.files, renamed)],
  };
}
