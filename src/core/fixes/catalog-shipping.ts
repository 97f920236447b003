import ignore from 'ignore';
import { basename, extname, normalize, relative } from 'pathe';
import { UserError } from '../base/errors/user-error';
import { ancestorsOf, childOf, parentOf } from '../base/paths';
import { applyEdits } from '../base/text/edits';
import type { FileChange } from '../base/text/edits';
import { recordOf, stringsOf } from '../base/text/values';
import type { Setting } from '../hosts/mcp-facts';
import { settingChanges } from '../hosts/setting-changes';
import { oneOrMany, settingIn } from '../hosts/settings';
import type { ProjectView } from '../project/view';
import { SHORT_CODE } from '../sdks/servers';
import { CATALOG_STEM, isCatalogModule } from '../tools/catalog-module';

// A server can't start without the modules that we write for it, so whatever ships the one must ship the other.

const stemOf = (path: string): string => basename(path).replace(/\.[^.]*$/, '');

/** Files that may take a package's files one by one, with what they say where they do. */
const BY_FILE: [file: RegExp, takesOneFile: RegExp][] = [
  [/dockerfile|containerfile/i, /^\s*(?:COPY|ADD)\b.*/gim],
  [
    /^(?:package\.json|Makefile|.*\.sh)$/,
    /\b(?:cp|cpy|copyfiles|babel|swc|sucrase|esbuild(?![^&;\n]*--bundle\b(?!=false)))\s[^&;\n]*|.*(?:--no-bundle|--bundle[= ]false).*/g,
  ],
  [
    /^(?:tsup|esbuild|build)\b.*\.[cm]?[jt]s$/,
    /^(?:(?=[^]*bundle: false)|(?=[^]*["']esbuild["'])(?![^]*\bbundle\b))[^]*/g,
  ],
  [/^tsconfig.*\.json$/, /^(?=[^]*"(?:composite|noResolve)":\s*true)[^]*/g],
  [/^(?:deno|jsr)\.jsonc?$/, /"include":\s*\[[^\]]*/g],
];

/** Adds each new module to its package's `files`. Refuses where something else would leave it out. */
export function shipModules(project: ProjectView, changes: FileChange[]): FileChange[] {
  const files = changes.map(({ file }) => file);
  const modules = files.filter(
    (file) => [CATALOG_STEM, SHORT_CODE.stem].includes(stemOf(file)) && !project.files.exists(file),
  );
  const added = new Map<string, Setting>();
  for (const module of modules) {
    const beside = files.filter((file) => file !== module && parentOf(file) === parentOf(module));
    const file = manifestOf(module, project);
    for (const server of beside) {
      refuseLeftOut(server, module, project);
      if (!file) continue;
      for (const value of missingIn(file, server, stemOf(module), project))
        added.set(`${file} ${value}`, { file, path: ['files', -1], value });
    }
  }
  return settingChanges(project.files, [...added.values()]);
}

/** The catalog modules that nothing imports once the changes are made. */
export function unusedModules(project: ProjectView, changes: FileChange[]): string[] {
  const isImporter = (file: string): boolean => {
    const edits = changes.flatMap((change) => (change.file === file ? change.edits : []));
    return applyEdits(project.source(file).text, edits).includes(`/${CATALOG_STEM}`);
  };
  const servers = changes.filter(({ file }) => project.source(file).text.includes(CATALOG_STEM));
  return [...new Set(servers.map(({ file }) => parentOf(file)))].flatMap((folder) => {
    const scripts = project.files
      .list(folder)
      .filter(({ name, type }) => type === 'file' && /\.[cm]?[jt]sx?$/.test(name))
      .map(({ name }) => childOf(folder, name));
    return scripts.filter(
      (file) =>
        basename(file).startsWith(CATALOG_STEM) &&
        isCatalogModule(project.source(file).text) &&
        ![...scripts, ...project.readings.dependents.get(file)].some(isImporter),
    );
  });
}

/** Takes deleted modules out of `files` again. */
export function unshipModules(project: ProjectView, deleted: string[]): FileChange[] {
  const manifests = new Set(deleted.flatMap((module) => manifestOf(module, project) ?? []));
  const removals = [...manifests].flatMap((file) =>
    stringsOf(settingIn(project.files, file, 'files')).flatMap((entry, at) => {
      const isGone = deleted.includes(normalize(childOf(parentOf(file), entry)));
      return isGone ? { file, path: ['files', at], value: undefined } : [];
    }),
  );
  return settingChanges(project.files, removals.reverse());
}

function manifestOf(file: string, { files }: ProjectView): string | undefined {
  const candidates = ancestorsOf(file).map((folder) => childOf(folder, 'package.json'));
  return candidates.find((path) => files.exists(path));
}

/** The module beside each shipped form of the server, where `files` doesn't take it already. */
function missingIn(manifest: string, server: string, stem: string, project: ProjectView): string[] {
  const { files, main, bin } = recordOf(settingIn(project.files, manifest));
  if (!Array.isArray(files)) return [];
  const inside = (path: string): string => normalize(path).replace(/^\//, '');
  const patterns = stringsOf(files).map((entry) => entry.replace(/^(!?)\.\//, '$1/'));
  const isShipped = (path: string): boolean => ignore().add(patterns).ignores(path);
  const source = relative(`/${parentOf(manifest)}`, `/${server}`);
  // npm ships `main` and `bin` whatever `files` says.
  const named = [files, main, bin, Object.values(recordOf(bin))].flatMap(oneOrMany).map(inside);
  return [...named, ...(isShipped(source) ? [source] : [])]
    .filter(
      (path) => stemOf(path) === stemOf(server) && /^\.([cm]?[jt]sx?|\*)$/.test(extname(path)),
    )
    .map((path) => childOf(parentOf(path), stem + extname(path).replace(/x$/, '')))
    .filter((path) => ignore.isPathValid(path) && !path.startsWith('!') && !isShipped(path));
}

function refuseLeftOut(server: string, module: string, project: ProjectView): void {
  const isServer = (word: string): boolean =>
    stemOf(word) === stemOf(server) && /\.[cm]?[jt]sx?$/.test(word);
  for (const folder of ancestorsOf(server)) {
    for (const { name, type } of project.files.list(folder)) {
      const sign = BY_FILE.find(([file]) => file.test(name))?.[1];
      const isIgnoreFile = /^\.(?:npm|git|docker)ignore$/.test(name);
      if (type !== 'file' || !(sign || isIgnoreFile)) continue;
      const file = childOf(folder, name);
      const { text } = project.source(file);
      const isIgnored = (path: string): boolean =>
        ignore()
          .add(text)
          .ignores(relative(`/${folder}`, `/${path}`));
      const taken = (sign && text.match(sign)?.join(' ')) ?? '';
      const leavesOut = isIgnoreFile
        ? isIgnored(module) && !isIgnored(server)
        : taken.split(/[\s"'`,=[\]]+/).some(isServer) && !taken.includes(stemOf(module));
      if (!leavesOut) continue;
      const reason = `${file} takes it by name, and would leave out ${module}, which it would need. Add that there first.`;
      throw new UserError('cannotEdit', server, reason);
    }
  }
}
