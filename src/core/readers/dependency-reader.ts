import { lowerBound } from '../base/entries';
import { nameOf, parentOf } from '../base/paths';
import type { ToolSet } from '../base/sets';
import { MANIFESTS } from '../sdks/dependencies';
import { SERVER_SDKS, TEST_FILE } from '../sdks/servers';
import { MAKES_SYSTEM_MESSAGE, NAMES_SYSTEM_PROMPT } from './imports';
import type { Hit } from './imports';
import type { Reader } from './reader';

const UNREAD = { agent: 'what this package sends to a model', server: 'the tools of this package' };

/** A package that depends on an SDK is taken to send something, until more is found in it. */
export const dependencyReader: Reader = {
  matches: (file) =>
    MANIFESTS.some(({ files }) => files.test(nameOf(file))) && !TEST_FILE.test(file),

  read(source, { askImports }) {
    const { file, text } = source;
    const manifest = MANIFESTS.find(({ files }) => files.test(nameOf(file)));
    if (!manifest) return {};
    const listed = text.replace(manifest.aside, (aside) => aside.replace(/./g, ' '));
    for (const kind of ['agent', 'server'] as const) {
      const pattern = manifest.written(manifest[kind].replaceAll(' ', '|'));
      const sdk = new RegExp(pattern, 'm').exec(listed);
      if (!sdk) continue;
      const folder = parentOf(file);
      const signs = (key: string): Hit[] =>
        kind === 'agent' ? askImports('signsInPackage', file, key) : [];
      const messages = signs(MAKES_SYSTEM_MESSAGE).map((sign) =>
        [sign, ...askImports('importersOf', sign.file, '')].map((hit) => hit.file),
      );
      const set: ToolSet = {
        kind,
        key: `${folder}#unread ${kind}`,
        name: packageName(file, text),
        file,
        range: source.range(sdk.index, sdk.index + sdk[0].length),
        gaps: [lowerBound(UNREAD[kind])],
        notes: [
          `It depends on ${sdk[0]}, and its ${kind === 'agent' ? 'prompt was' : 'tools were'} not found.`,
        ],
        silent: { folder, messages, namesPrompt: signs(NAMES_SYSTEM_PROMPT).length > 0 },
      };
      return { sets: [set] };
    }
    return {};
  },
};

/** Its manifest's, or else its folder's. A clone's own folder may have any name. */
export function packageName(file: string, text: string): string {
  const pattern = SERVER_SDKS.find(({ manifest }) => manifest.test(nameOf(file)))?.packageName;
  const name = pattern?.exec(text)?.[1] ?? /([^/]+)\.csproj$/.exec(file)?.[1];
  return (name ?? (nameOf(parentOf(file)) || 'main')).replace(/[^\w.-]+/g, '-');
}
