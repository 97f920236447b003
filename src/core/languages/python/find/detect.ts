import { join } from 'pathe';
import { PYTHON_SDKS, pythonSdkOf } from '../../../sdks/python/lookup';
import type { PythonSdk } from '../../../sdks/python/lookup';
import { lineage } from '../evaluate/classes';
import { oncePerReading } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { externalName, is } from '../evaluate/values';
import type { Value } from '../evaluate/values';
import { foldersAbove } from '../resolve';
import { alternativesOf, unwrap } from '../schema/types';

const SERVER_SDKS = PYTHON_SDKS.filter(({ server }) => server);
const ENTRY_FILES = ['server.py', 'main.py', 'app.py', '__main__.py', '__init__.py'];

/** The dotted name of the library function or class behind a value. Empty where there is none. */
export function originOf(value: Value | undefined, scope: Scope): string {
  const follow = (next: Value | undefined): string =>
    scope.run.bounded(() => originOf(next, scope)) ?? '';
  const first = (values: Value[]): string => values.map(follow).find(Boolean) ?? '';
  if (is(value, 'unknown')) {
    const hint = value.hint?.();
    if (hint === undefined) return '';
    return first(alternativesOf(unwrap(hint, scope).type, scope).map(({ type }) => type));
  }
  if (is(value, 'instance')) return follow(value.of);
  if (is(value, 'class')) return first(lineage(value).bases);
  if (is(value, 'generic') && is(value.base, 'class')) return follow(value.base);
  // `Agent[Context](...)`.
  if (is(value, 'call') && is(value.callee, 'generic')) return follow(value.callee);
  const name = externalName(value);
  return /^(builtins|typing|abc)\./.test(name) ? '' : name;
}

/** The texts of the files that usually start a program, from a file's folder up to its package's. */
export function entryFiles({ file, run }: Scope): Map<string, string> {
  const texts = new Map<string, string>();
  for (const folder of foldersAbove(file).slice(0, 4)) {
    for (const path of ENTRY_FILES.map((name) => join(folder, name))) {
      const text = run.ask('read', path);
      if (text !== undefined) texts.set(path, text);
    }
    if (run.ask('exists', join(folder, 'pyproject.toml'))) break;
  }
  return texts;
}

/** For a server that comes as a bare parameter: the one that the code around it makes. */
export const nearbyServerSdk = oncePerReading((module: Scope): PythonSdk | undefined => {
  const importedIn = (text: string): PythonSdk | undefined =>
    SERVER_SDKS.find(({ server }) => server?.classImport.test(text));
  const { text } = module.node.file;
  const packages = SERVER_SDKS.flatMap((sdk) => sdk.packages ?? []);
  return (
    importedIn(text) ??
    [...entryFiles(module).values()].map(importedIn).find(Boolean) ??
    SERVER_SDKS.find(({ server }) => server?.anyImport.test(text)) ??
    pythonSdkOf(module.run.environment.firstListed(packages) ?? '')
  );
});
