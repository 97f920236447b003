import type { InstructionsEntry } from '../../base/entries';
import type { Source } from '../../base/text/source';
import type { Host, Plugin } from '../../hosts/host';
import { HOSTS } from '../../hosts/hosts';
import { always } from '../../hosts/parts';
import { loadingIn, pathsIn, pluginsAround, referencesTo } from '../../hosts/plugins';
import type { ReadContext, Reader, Reading } from '../reader';
import { frontmatterOf } from './frontmatter';
import { frontmatterProblems } from './frontmatter-problems';
import { cutOf } from './instructions-cap';
import { entryOf, withImports } from './instructions-imports';
import { isInstructionsFile, isPersonalFile, isRuleFile } from './instructions-load';
import { loadingOf, spelledByHosts } from './instructions-load';
import type { InstructionsLoading } from './instructions-load';
import { contentOf } from './instructions-text';
import { opensAs } from './letter-case';
import { textLinkTarget } from './text-links';

type InstructionsReading = Required<Pick<Reading, 'problems'>> & { entries: InstructionsEntry[] };

/** Instruction files and rules, with what they import. */
export const instructionsReader: Reader = { perHost: true, matches: isInstructionsFile, read };

async function read(source: Source, context: ReadContext): Promise<Reading> {
  const { files } = context;
  const host = HOSTS[context.host];
  const file = spelledByHosts(source.file);
  if (!opensAs(source.file, file, files) || textLinkTarget(source, files)) return {};
  const isRule = isRuleFile(file);
  const own = loadingOf(file, isRule ? frontmatterOf(source) : undefined, host, context);
  const around = isRule ? [] : pluginsAround(file, files);
  const plugins = around.filter((plugin) => pathsIn(plugin, 'context').includes(file));
  const [plugin] = plugins;
  if (!plugin && context.onlyLoaded && own.load === 'optional') return {};
  if (!plugin) return readAs(source, own, host, context);

  const isPlugins = own.load === 'optional' && plugin.host === host;
  const reading = await readAs(
    source,
    isPlugins ? loadingIn(plugins, host, files) : own,
    host,
    context,
  );
  return withPlugin(
    reading,
    await readAs(source, always(''), plugin.host, context),
    plugin,
    context,
  );
}

/** A plugin's context file brings its imports along, also where this host follows none. */
function withPlugin(
  { entries, problems }: InstructionsReading,
  enabled: InstructionsReading,
  plugin: Plugin,
  { files }: ReadContext,
): Reading {
  const byFile = new Map(entries.map((entry) => [entry.file, entry]));
  for (const sent of enabled.entries) {
    const entry = byFile.get(sent.file) ?? { ...sent, load: 'optional' };
    byFile.set(sent.file, { ...entry, ...referencesTo([plugin], files, () => sent) });
  }
  return { entries: [...byFile.values()], problems };
}

async function readAs(
  source: Source,
  loading: InstructionsLoading,
  host: Host,
  context: ReadContext,
): Promise<InstructionsReading> {
  const loads = loading.load !== 'optional';
  const cut = loads ? cutOf(source, host, context) : undefined;
  const { text, mentions } = cut
    ? { text: cut.text, mentions: [] }
    : await contentOf(source, loads ? host.instructions : {});
  const entry = entryOf(
    source,
    text,
    loading,
    isPersonalFile(spelledByHosts(source.file), context),
  );
  if (loading.listing) entry.listing = loading.listing;
  const problems = cut ? [cut.problem] : [];
  const frontmatter = loading.unscoped ? frontmatterOf(source) : undefined;
  if (frontmatter) {
    const outcome = `${host.title} will skip "paths", and send this rule on every turn.`;
    problems.push(...frontmatterProblems(source, frontmatter, outcome));
  }
  return { entries: await withImports(entry, mentions, host, context.files, problems), problems };
}
