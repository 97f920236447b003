import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import ignore from 'ignore';
import { parse as parseJson } from 'jsonc-parser';
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { recordOf } from '../../core/base/text/values';
import { oneOrMany } from '../../core/hosts/settings';
import { wayFrom } from '../disk-files';
import { foldersAbove, textAt } from './formatter';
import type { Pass } from './formatter';

// Our own copy of Prettier, with the project's options. Its own resolver would run the project's code.

type Options = Record<string, unknown>;

const SCRIPTS = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'];
const CONFIGS = [
  '.prettierrc',
  ...['json', 'yaml', 'yml', 'json5', 'toml', ...SCRIPTS].map((ending) => `.prettierrc.${ending}`),
  ...SCRIPTS.map((ending) => `prettier.config.${ending}`),
];
const LITERAL = /^[^/#\n]*?\b(\w+)["']?\s*[:=]\s*["']?([\w-]+)["']?\s*(?=[,}#/]|$)/gm;

/** Undefined where the project doesn't run Prettier on that file. */
export function prettierFor(path: string): Pass | undefined {
  const folders = foldersAbove(path);
  const manifests = folders.map((folder) =>
    recordOf(parseJson(textAt(folder, 'package.json') ?? '')),
  );
  const prettierIn = ({ dependencies, devDependencies }: Options): unknown =>
    recordOf(devDependencies).prettier ?? recordOf(dependencies).prettier;
  const version = manifests.map(prettierIn).find(Boolean);
  const own = folders
    .map((folder, at) => optionsIn(folder, manifests[at]?.prettier, path))
    .find(Boolean);
  const isIgnored = folders.some((folder) =>
    ignore()
      .add(textAt(folder, '.prettierignore') ?? '')
      .ignores(wayFrom(folder, path)),
  );
  if (isIgnored || !(own ?? version) || path.endsWith('.py')) return undefined;
  const defaults =
    typeof version === 'string' && /^\D*2\./.test(version) ? { trailingComma: 'es5' as const } : {};
  return async (text) => {
    const [{ format }, babel, ...others] = await Promise.all([
      import('prettier/standalone'),
      import('prettier/plugins/babel'),
      import('prettier/plugins/estree'),
      import('prettier/plugins/markdown'),
      import('prettier/plugins/yaml'),
    ]);
    // Babel reads TypeScript too, which spares the package a second parser.
    const plugins = [babel, ...others, { parsers: { typescript: babel.parsers['babel-ts'] } }];
    const options = { ...defaults, ...editorConfigOf(path), ...own, endOfLine: 'auto' as const };
    return format(text, { ...options, filepath: path, plugins }).catch(() => undefined);
  };
}

function optionsIn(folder: string, inManifest: unknown, path: string): Options | undefined {
  const name = CONFIGS.find((one) => textAt(folder, one) !== undefined);
  if (!inManifest && !name) return undefined;
  try {
    const config = inManifest ?? parsed(join(folder, name ?? ''));
    const shared =
      typeof config === 'string' && createRequire(join(folder, 'index.js')).resolve(config);
    const { overrides, ...options } = recordOf(shared ? parsed(shared) : config);
    const fits = (globs: unknown): boolean =>
      oneOrMany(globs).some((glob) => matches(glob, folder, path));
    const overriding = [overrides].flat().map(recordOf);
    const more = overriding.filter((one) => fits(one.files) && !fits(one.excludeFiles));
    return Object.assign(options, ...more.map((one) => recordOf(one.options)));
  } catch {
    // Prettier itself would refuse that configuration, so there is nothing to follow.
    return undefined;
  }
}

/** Of a script, the options that are spelled out before any overrides. */
function parsed(file: string): unknown {
  const text = textAt(file) ?? '';
  if (/(?:rc|\.json|\.ya?ml)$/.test(file))
    return /^\s*\{/.test(text) ? parseJson(text) : parseYaml(text);
  const [top = ''] = text.replaceAll(',', ',\n').split('overrides');
  return Object.fromEntries(
    [...top.matchAll(LITERAL)].map(([, key = '', value = '']) => [key, parseYaml(value)]),
  );
}

function matches(glob: string, folder: string, path: string): boolean {
  const way = glob.includes('/') ? wayFrom(folder, path) : basename(path);
  return picomatch.isMatch(way, glob.replace(/^\//, ''), { dot: true });
}

function editorConfigOf(path: string): Options {
  const settings = new Map<string, string>();
  for (const folder of foldersAbove(path).reverse()) {
    let applies = false;
    for (const line of (textAt(folder, '.editorconfig') ?? '').split('\n')) {
      const [, glob, key = '', value = ''] = /^\s*(?:\[(.+)\]|(\w+)\s*=\s*(\w+))/.exec(line) ?? [];
      if (glob) applies = matches(glob, folder, path);
      else if (key === 'root' && value === 'true') settings.clear();
      else if (applies) settings.set(key, value);
    }
  }
  const numberOf = (key: string): number => Number(settings.get(key));
  return {
    useTabs: settings.get('indent_style') === 'tab',
    tabWidth: numberOf('indent_size') || numberOf('tab_width') || 2,
    printWidth: numberOf('max_line_length') || 80,
  };
}
