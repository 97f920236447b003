import { isPersonal } from '../../base/files';
import { nameOf } from '../../base/paths';
import { reachOf } from '../../base/reach';
import { plural } from '../../base/text/format';
import type { Host, ListedFacts, ListedLoading, Plugin } from '../../hosts/host';
import { ALL_HOSTS, titlesOf } from '../../hosts/hosts';
import { foldersOf, isAbove } from '../../hosts/locations';
import type { Split } from '../../hosts/locations';
import { always, apiName, manualOnly, onDemand, optional } from '../../hosts/parts';
import { loadingIn } from '../../hosts/plugins';
import { opensAs } from './letter-case';
import { homeIn } from './listed-place';
import type { Listed } from './listed-place';

export interface Placement extends ListedLoading {
  /** The plugin whose name goes before its own. */
  plugin?: Plugin;
}

/** Whose rules decide: the host's where it finds the file, else those of the file's own format. */
export function rulingHost({ kind, dialect, ownHome, host }: Listed): Host {
  return kind === 'skill' || ownHome ? host : dialect;
}

/** Whether a host lists a skill, command or agent and, where it doesn't, why and where it would. */
export function placementOf(listed: Listed): Placement {
  const found = foundBy(listed);
  const own = found.load === 'optional' && !found.reach ? undefined : ownLoading(listed);
  if (!own) return found;
  if (own.load === 'always') return { ...found, ...own, load: found.load };
  return { ...found, ...(found.load !== 'optional' && own), reach: own.reach };
}

/** What its own frontmatter and the settings say, once a host has found it. */
export function ownLoading(listed: Listed): ListedLoading | undefined {
  const host = rulingHost(listed);
  const facts = host[listed.kind];
  if (!facts?.line) return manualOnly(`${host.title} lists no ${listed.kind}s`);
  const isManual = facts.readsManualKey && listed.isOn('disable-model-invocation');
  return isManual ? manualOnly('disable-model-invocation is set') : facts.loading?.(listed);
}

function foundBy(listed: Listed): Placement {
  const { file, files, host, kind, ownHome, home, plugins, around, replaced } = listed;
  const facts = host[kind];
  const inFolder = ownHome && facts && foundIn(ownHome, facts, listed);
  if (inFolder && (inFolder.load === 'always' || plugins.length === 0)) return inFolder;

  const [nearest] = around.filter(({ format }) => format.listedName);
  // A marketplace that offers the project's whole folder leaves the names as they are.
  const plugin = nearest?.manifest || nearest?.folder ? nearest : undefined;
  if (plugins.length > 0) {
    const { by, ...loading } = loadingIn(plugins, host, files);
    // No setting can enable an extension, so its skills count as loaded.
    const hasNoSwitch = !by && !isPersonal(file) && plugins.every(({ format }) => !format.switch);
    if (hasNoSwitch && !home) return { ...loading, load: 'always', loose: true, plugin };
    if (by || !home) return { ...loading, plugin: by ?? plugin };
  }
  if (inFolder) return inFolder;
  const folder = foldersOf(facts, files).find((one) => !isPersonal(one));
  const remedy = folder ? ` It would load from ${folder}.` : '';
  if (home) {
    const readers = ALL_HOSTS.filter((other) => other !== host && homeIn(file, kind, other[kind]));
    const others = readers.length > 0 ? `, which is for ${titlesOf(readers)}` : '';
    const reason = `it reads ${folder ? `${folder}, not` : 'nothing in'} ${home.folder}`;
    return optional(`${host.title} does not read ${home.folder}${others}.${remedy}`, reason);
  }
  if (plugin && (replaced || plugin.folder !== '')) {
    const note = `No path of the plugin "${plugin.name}" leads to it, so it never loads.`;
    return { ...optional(note, `it is not among the ${kind}s that its plugin names`), plugin };
  }
  const note = `${host.title} does not look here, so it is counted apart from its floor.${remedy}`;
  return { ...always(note), loose: true, plugin };
}

function foundIn({ base, folder, rest }: Split, facts: ListedFacts, listed: Listed): ListedLoading {
  const { kind, file, files, text, host } = listed;
  const { title, readsAbove } = host;
  const skipped = (reason: string): ListedLoading =>
    optional(`Not loaded by ${title}: ${reason}.`, reason);
  if (kind === 'skill') {
    const [depth, most] = [rest.split('/').length - 1, facts.depth ?? 1];
    const [first = ''] = rest.split('/');
    const mistaken = (reason: string, path?: string): ListedLoading => {
      // A skill may hold others as examples.
      const isInSkill = depth > 1 && files.exists(`${base}${folder}/${first}/SKILL.md`);
      const mistake = { remedy: `Move it${path ? ` to ${path}` : ' up'}.`, path };
      return { ...skipped(reason), ...(base === '' && !isInSkill && { mistake }) };
    };
    const form = `it finds a skill only as ${folder}/NAME/SKILL.md`;
    const name = /^skill\.md$/i.test(first) ? listed.name : listed.pathName;
    if (depth < 1) return mistaken(form, `${folder}/${apiName(name)}/SKILL.md`);
    if (depth > most)
      return mistaken(
        most === 1 ? form : `it finds a skill only up to ${plural(most, 'folder')} deep`,
      );
    const inCapitals = `${file.slice(0, -nameOf(file).length)}SKILL.md`;
    if (!opensAs(file, inCapitals, files))
      return mistaken('on this disk the name must be SKILL.md, in capitals', inCapitals);
  }
  const missing = facts.needs?.find((key) => text(key) === undefined);
  if (missing) return skipped(`it has no "${missing}"`);
  const folders = facts.skipsCopies ? foldersOf(facts, files) : [];
  const copy = folders
    .slice(0, folders.indexOf(folder))
    .filter((other) => isPersonal(other) === isPersonal(folder))
    .map((other) => `${base}${other}/${rest}`)
    .find((other) => files.exists(other));
  if (copy) return skipped(`${copy} takes its place`);
  if (base === '' || (isAbove(base) && readsAbove?.includes(kind))) return { load: 'always' };
  const addsToRoot = !isAbove(base) && (facts.foundBelow ?? readsAbove?.includes(kind));
  const reach = addsToRoot ? reachOf(base) : undefined;
  if (!facts.foundBelow || isAbove(base))
    return { ...skipped(`only a session started in ${base} lists it`), reach };
  const remedy = `From ${folder} it would be listed at the start.`;
  return { ...onDemand(`${title} lists it once a file in ${base} is touched. ${remedy}`), reach };
}
