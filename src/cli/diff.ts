import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Fix } from '../core/base/problem';
import { Source } from '../core/base/text/source';
import { isRecord, listOf, recordOf } from '../core/base/text/values';
import { CONFIG_FILES } from '../core/hosts/locations';
import { jsonOf, parseSettings } from '../core/hosts/settings';
import { itemsIn } from '../core/project/queries';
import { sentences } from '../core/views/wording';
import { checkFix } from '../node/writer/apply-fix';
import type { DiskProject } from './open-project';

/** A skill or an agent can set these in its frontmatter. */
const STARTS_PROGRAMS = /^["']?(hooks|mcp[-_]?servers)["']?\s*:/im;

/** For `--dry-run`, so it throws where the fix would be refused. */
export function diffOf(project: DiskProject, fix: Fix): string {
  const patches = checkFix(project.onDisk, fix).map(({ file, before: text = '', after }) => {
    if (after === undefined) return `--- ${file}\n+++ /dev/null\nThe whole file is deleted.\n`;
    const hasServers = itemsIn(project, file).some(({ entry }) => entry.kind === 'server');
    if (hasServers || CONFIG_FILES.includes(file)) {
      const [was, is] = [text, after].map((one) => parseSettings(new Source(file, one)).value);
      return [`--- ${file}`, `+++ ${file}`, ...changedSettings(was, is, []), ''].join('\n');
    }
    const context = STARTS_PROGRAMS.test(text) ? 0 : 2;
    const options = { context, headerOptions: FILE_HEADERS_ONLY };
    return createTwoFilesPatch(file, file, text, after, undefined, undefined, options);
  });
  return patches.join('').replaceAll('\t', '  ');
}

/** Any line of a config may hold a secret, so its diff has only keys, switches and what we add. */
function changedSettings(before: unknown, after: unknown, path: string[]): string[] {
  if (isRecord(after)) {
    const keys = new Set([...Object.keys(recordOf(before)), ...Object.keys(after)]);
    return [...keys].flatMap((key) =>
      changedSettings(recordOf(before)[key], after[key], [...path, key]),
    );
  }
  if (jsonOf(before) === jsonOf(after)) return [];
  const key = jsonOf(path.at(-1));
  const kept = new Set(listOf(before).map(jsonOf));
  const grows = kept.size > 0 && Array.isArray(after) && after.length > kept.size;
  const fresh = listOf(after)
    .map(jsonOf)
    .filter((one) => !kept.has(one));
  return sentences(
    `@@ ${path.slice(0, -1).join('.') || 'top level'} @@`,
    before !== undefined && !grows && `-${key}: ${typeof before === 'boolean' ? before : '…'}`,
    after !== undefined && `+${key}: ${grows ? `[…, ${fresh.join(', ')}]` : jsonOf(after)}`,
  );
}
