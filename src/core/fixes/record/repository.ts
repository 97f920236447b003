import { skippingFailures } from '../../base/files';
import { childOf } from '../../base/paths';
import { Source } from '../../base/text/source';
import type { Repository } from '../../languages/measured/sent/tracer';
import { isDependencyFolder, mayOnlyQuote } from '../../project/scope/conventions';
import { Ignores } from '../../project/scope/ignores';
import type { ProjectView } from '../../project/view';

/** No program's text is in these, and some hold secrets even where Git doesn't ignore them. */
const NEVER =
  /^\.(git|footprint|env\b.*|envrc|dev\.vars)$|\.(env|log|jsonl|lock|map|svg|png|jpe?g|gif|pdf|zip|wasm)$|-lock\.\w+$|\.min\.js$/i;
const LARGEST_FILE = 1_000_000;

/** The files that Git doesn't ignore, less those that `isPrivate`. */
export function repositoryFiles(
  project: ProjectView,
  isPrivate: (file: string) => boolean,
): Repository {
  const files = skippingFailures(project.files);
  const ignores = new Ignores(files, '');
  const found: string[] = [];
  // Git is asked once for each level of folders.
  for (let folders = ['']; folders.length > 0;) {
    const entries = folders
      .flatMap((at) => files.list(at).map((one) => ({ ...one, path: childOf(at, one.name) })))
      .filter(({ name, link, path }) => !link && !NEVER.test(name) && !isDependencyFolder(path));
    const ignored = project.ignoredByGit(entries.map(({ path }) => path));
    const kept = entries.filter(
      ({ path, type }) => !ignored.has(path) && !ignores.ignores(path, type === 'folder'),
    );
    for (const { type, path } of kept) if (type === 'file') found.push(path);
    folders = kept.flatMap(({ type, path }) => (type === 'folder' ? path : []));
  }
  // Of two copies of a text, the one that an agent in source draws on is sent.
  const drawnOn = new Set(
    [...project.readings.files].flatMap(([file, { sets, inputs }]) =>
      sets.length > 0 && !file.startsWith('.footprint/') ? [file, ...inputs] : [],
    ),
  );
  const shared = found
    .filter((file) => !isPrivate(file))
    .sort((a, b) => Number(drawnOn.has(b)) - Number(drawnOn.has(a)));
  const tracked = project.trackedByGit();
  return {
    *sources() {
      for (const file of shared) {
        const text = files.read(file);
        if (text && text.length <= LARGEST_FILE && !text.includes('\0'))
          yield new Source(file, text);
      }
    },
    isAside: mayOnlyQuote,
    isUntracked: (file) => tracked.size > 0 && !tracked.has(file),
    readAsset: project.context.readAsset,
  };
}
