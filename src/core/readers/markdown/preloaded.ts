import type { ListedEntry } from '../../base/entries';
import { isPersonal, skippingFailures } from '../../base/files';
import { childOf } from '../../base/paths';
import { withLf } from '../../base/text/source';
import { findBlock } from './frontmatter-lines';
import type { Listed } from './listed-place';

/** The bodies of the skills that an agent starts with. */
export function preloadedBy(listed: Listed): ListedEntry['preloaded'] {
  const { kind, dialect, plugins, file, files } = listed;
  const key = dialect[kind]?.preloadKey;
  const names = key ? [...new Set(listed.items(key))] : [];
  if (names.length === 0) return undefined;
  const folders = [
    ...plugins.map(({ folder }) => childOf(folder, 'skills')),
    ...dialect.skill.folders.filter((folder) => isPersonal(file) || !isPersonal(folder)),
  ];
  const texts = names.map((name) => {
    // A plugin's skill may be written as `plugin:name`.
    const own = /[\w-][\w.-]*$/.exec(name)?.[0];
    const text = folders
      .map((folder) => skippingFailures(files).read(`${folder}/${own}/SKILL.md`))
      .find((one) => one !== undefined);
    return text && withLf(text.slice(findBlock(text)?.bodyStart));
  });
  return { text: texts.join(''), missing: names.filter((_, at) => texts[at] === undefined) };
}
