import type { Fix } from '../../base/problem';
import { editConfig } from '../../fixes/edit-config';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { withJsonValue } from '../../syntax/json-edit';

/** Declares the tools of a surface that have a tag as a surface of their own, under a free key. */
export function saveSurfaceFix(
  project: ProjectView,
  { id, name }: Surface,
  tag: string,
): Fix & { key: string } {
  // A colon would make the key look like the id of a surface that was found.
  const plain = tag.replaceAll(':', '-');
  const isFree = (key: string): boolean => !project.config.surfaces.has(key);
  let key = isFree(plain) ? plain : `${name}-${plain}`;
  for (let count = 2; !isFree(key); count++) key = `${name}-${plain}-${count}`;
  const selection = { of: id, tags: [tag.replace(/[\\!*?()[\]{}|+@]/g, '\\$&')] };
  return {
    key,
    title: `Save "${key}" as a surface`,
    changes: editConfig(project, (text) => withJsonValue(text, ['surfaces', key], selection)),
  };
}

/** The key of a declaration that selects just this already. */
export function savedAs({ config }: ProjectView, { id }: Surface, tag: string): string | undefined {
  return [...config.surfaces].find(
    ([, { of, tags, names, files }]) => of === id && !names && !files && String(tags) === tag,
  )?.[0];
}
