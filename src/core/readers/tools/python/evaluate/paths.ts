import { dirname, isAbsolute, join } from 'pathe';
import { isPersonal } from '../../../../base/files';
import { withLf } from '../../../../base/text/source';
import { readIfPossible } from './modules';
import type { Scope } from './scope';
import { is } from './values';
import type { Arguments, Of, Value } from './values';

// Descriptions that are kept in files beside the code: `(Path(__file__).parent / "a.md").read_text()`.

export const pathValue = (path: string): Of<'path'> => ({ kind: 'path', path, name: path });

export function joinPath(base: Value, parts: Value[]): Value | undefined {
  const names = parts.flatMap((part) =>
    typeof part === 'string' && !isAbsolute(part) ? [part] : [],
  );
  if (!is(base, 'path') || names.length < parts.length) return undefined;
  const path = join(base.path, ...names);
  return isPersonal(path) || path.length > 4096 ? undefined : pathValue(path);
}

export function pathMethod(
  owner: Of<'path'>,
  name: string,
  args: Arguments,
  scope: Scope,
): Value | undefined {
  const parts = args.positional.map((part) => part());
  if (name === 'resolve' || name === 'absolute') return owner;
  if (name === 'joinpath') return joinPath(owner, parts);
  if (name === 'with_name') return joinPath(pathValue(dirname(owner.path)), parts);
  const text = name === 'read_text' ? readIfPossible(scope.run.files, owner.path) : undefined;
  return text !== undefined && scope.run.spend(text.length / 100) ? withLf(text) : undefined;
}
