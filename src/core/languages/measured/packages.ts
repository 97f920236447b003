import { ancestorsOf, childOf, isWithin, nameOf, parentOf } from '../../base/paths';
import type { StartCommand } from '../../base/problem';
import type { TieInputs } from './inputs';
import { packageName } from '../../readers/dependency-reader';
import { SERVER_SDKS } from '../../sdks/servers';

/** The package that a server's file is in, with a guess at the command that starts it. */
export function proposalFor(file: string, inputs: TieInputs): Required<StartCommand> {
  const sdk = SERVER_SDKS.find(({ files }) => files.test(file));
  const manifestIn = (folder: string): string | undefined =>
    inputs.list(folder).find((name) => sdk?.manifest.test(name));
  const folder = ancestorsOf(file).find(manifestIn) ?? inputs.packageOf(file);
  const manifest = manifestIn(folder) ?? '';
  const manifestText = (manifest && inputs.read(childOf(folder, manifest))?.text) || '';
  const inside = (path: string): string => (folder === '' ? path : path.slice(folder.length + 1));
  const mains = (): string[] =>
    inputs
      .sources()
      .filter((path) => isWithin(folder, path) && (path === file || nameOf(path) === 'main.go'))
      .filter((path) => /^package main\b/m.test(inputs.read(path)?.text ?? ''))
      .sort((a, b) => likelihood(b) - likelihood(a))
      .map((path) => `./${parentOf(inside(path))}`.replace(/\/$/, ''));
  const likelihood = (path: string): number =>
    path === file ? 2 : Number(/server/.test(inside(path)));
  const command = sdk?.command({ file: inside(file), manifest, manifestText, mains }) ?? '';
  return { name: packageName(childOf(folder, manifest), manifestText), command, folder };
}
