import picomatch from 'picomatch';
import { AGENT_MEMORY, CONFIG_FILES, isHostPath, MANIFEST_FOLDERS } from '../../hosts/locations';
import { isWithin, nameOf, parentOf } from '../../base/paths';

// What a path's spelling alone says about whether it belongs on the floor.

// Each of these three finds a folder's name, alone or within a path.
const DEPENDENCIES =
  /(^|\/)(node_modules|bower_components|vendor|third[-_]party|site-packages|\.?venv|\.(tox|nox|yarn|pnpm-store|vscode-test))(\/|$)/;
const BUILD_OUTPUT =
  /(^|\/)(dist|build|out|target|coverage|__pycache__|\.(next|nuxt|svelte-kit|turbo|cache|wrangler|output))(\/|$)/;
const SAMPLES =
  /(^|\/)(tests?|[\w.-]+[-_.](tests|e2e|fixtures)|e2e|test[-_]?(data|utils|helpers|servers?)|fixtures?|cassettes|examples?|samples?|__(tests?|mocks|fixtures|snapshots)__)(\/|$)/i;
/** Finds a path such as `docs/de`, or `zh-CN` anywhere. */
const TRANSLATIONS =
  /(^|\/)((docs?|i18n|l10n|locales|translations)\/(ar|bn|cs|de|es|fa|fr|he|hi|id|it|ja|ko|nl|pl|pt|ru|sv|th|tr|uk|ur|vi|zh)([-_][a-z]{2,4})?|(zh|ja|ko|pt)[-_](cn|tw|jp|kr|br|han[st]))(\/|$)/i;
const SAMPLE_FILE =
  /[.]((unit|client|server|browser|int|integration|e2e|smoke)?[-_]?(test|spec)|fixture|example|sample|min|d|test-d|spec-d)\.([cm]?[jt]sx?|jsonc?|ya?ml)$|^(test_.*|.*_test|conftest)\.py$/;
/** Copilot Chat's export has its tools, and is often saved in the project. */
const CHAT_LOG = /\.chatreplay\.json$/;
const SKILL_MATERIAL = /(^|\/)skills\/[^/]+\/(references?|assets|templates)\/.*\.(?!md$)[^./]+$/;
const OUR_FOLDERS = /^\.(foundry|footprint)(\/|$)/;

/** A file of one of these names makes its folder a package. */
export const PACKAGE_MARKERS = [
  'package.json',
  'pyproject.toml',
  'go.mod',
  'Cargo.toml',
  ...MANIFEST_FOLDERS,
];

export function isDependencyFolder(folder: string): boolean {
  return DEPENDENCIES.test(nameOf(folder));
}

export function isBuildFolder(folder: string): boolean {
  return BUILD_OUTPUT.test(nameOf(folder));
}

/** Whether its own name, or a folder's, would keep a file from counting. */
export function isAsideByName(file: string): boolean {
  return isSideFile(file) || hasSideName(parentOf(file)) || isTranslation(file);
}

/** A test, a sample or a manual, which more likely quotes a text than sends it. */
export function mayOnlyQuote(file: string): boolean {
  return isAsideByName(file) || /(^|\/)(docs?\/|(readme|changelog)[^/]*$)/i.test(file);
}

export function isTranslation(path: string): boolean {
  return TRANSLATIONS.test(path);
}

export function hasSideName(folders: string): boolean {
  return DEPENDENCIES.test(folders) || BUILD_OUTPUT.test(folders) || SAMPLES.test(folders);
}

export function isSideFile(file: string): boolean {
  return SAMPLE_FILE.test(nameOf(file)) || CHAT_LOG.test(file) || SKILL_MATERIAL.test(file);
}

/** What a host loads from its own folders counts whatever its name or ignore status. */
export function isLoadedByName(file: string): boolean {
  if (OUR_FOLDERS.test(file) || CONFIG_FILES.includes(file)) return true;
  return /\.(mdc?|toml|txt)$|^\.\w+rules$/.test(file) && isHosts(file);
}

export function leadsToLoadedFiles(folder: string): boolean {
  if (isHosts(folder) || OUR_FOLDERS.test(folder)) return true;
  return CONFIG_FILES.some((file) => isWithin(folder, file));
}

function isHosts(path: string): boolean {
  return isHostPath(path) || AGENT_MEMORY.some((folder) => isWithin(folder, path));
}

/** The config's `include` or `exclude`. A glob that names a folder takes all that is in it. */
export class Globs {
  /** The part of each glob before its first wildcard. */
  readonly bases: string[];
  readonly match: (path: string) => boolean;

  constructor(written: string[]) {
    const globs = written.map(tidy);
    this.bases = globs.map((glob) => picomatch.scan(glob, { unescape: true }).base);
    const patterns = globs.flatMap((glob) => [glob, `${glob}/**`]);
    this.match = picomatch(patterns, { dot: true, nonegate: true });
  }
}

function tidy(glob: string): string {
  const bare = glob.replaceAll('\\', '/').replace(/^\.?\/|^\.$|\/$/g, '');
  return bare || '**';
}
