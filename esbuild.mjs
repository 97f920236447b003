import { build } from 'esbuild';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import o200k from 'js-tiktoken/ranks/o200k_base';
import { writeSdkList } from './scripts/lib/sdk-list.mjs';

const LANGUAGES = ['typescript', 'tsx', 'python', 'go', 'rust', 'java', 'c-sharp'];
const GRAMMARS = ['tree-sitter.wasm', ...LANGUAGES.map((name) => `tree-sitter-${name}.wasm`)];

// CommonJS dependencies expect these, and an ES module has neither.
const COMMONJS_GLOBALS = `
import { createRequire as __createRequire } from 'node:module';
import { fileURLToPath as __fileURLToPath } from 'node:url';
const require = __createRequire(import.meta.url);
const __filename = __fileURLToPath(import.meta.url);`;

// As code, the vocabulary's 2 MB would be parsed even by a run that has all its counts cached.
const vocabularyAsFile = {
  name: 'vocabulary-as-file',
  setup(bundler) {
    bundler.onLoad({ filter: /o200k_base\.js$/ }, () => ({
      contents: `import { readFileSync } from 'node:fs';
        export default {
          pat_str: ${JSON.stringify(o200k.pat_str)},
          get bpe_ranks() { return readFileSync(new URL('../o200k.txt', import.meta.url), 'latin1'); },
        };`,
    }));
  },
};

// Only zod's English messages are used, and its other languages are a third of its code.
const zodInEnglish = {
  name: 'zod-in-english',
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: `export { default as en } from './en.js';`,
    }));
  },
};

const shared = {
  bundle: true,
  minify: true,
  metafile: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  logLevel: 'warning',
};

/** Runs a module of the source, for what the build takes from it. */
async function load(file) {
  const outfile = `./.cache/${basename(file, '.ts')}.cjs`;
  await build({ ...shared, entryPoints: [file], outfile });
  return createRequire(import.meta.url)(outfile);
}

writeSdkList();
const { OTHER_FILE_GLOBS } = await load('src/core/hosts/locations.ts');

const bundles = [
  // Split, so that the tokenizer, the grammars and the MCP client load only when first needed.
  {
    // GitHub's toolkit goes into action.js alone, which neither package ships.
    entryPoints: ['src/cli/cli.ts', 'src/action/action.ts'],
    entryNames: '[name]',
    outdir: 'dist',
    format: 'esm',
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    banner: { js: COMMONJS_GLOBALS },
    plugins: [vocabularyAsFile, zodInEnglish],
  },
  {
    entryPoints: ['src/extension/extension.ts'],
    outfile: 'dist/extension.cjs',
    mainFields: ['main'],
    external: ['vscode'],
    define: { OTHER_FILE_GLOBS: JSON.stringify(OTHER_FILE_GLOBS) },
  },
  {
    entryPoints: ['src/page/page.ts'],
    outdir: 'dist/page',
    platform: 'browser',
    target: ['chrome123', 'firefox121', 'safari17.5'],
  },
  // Users commit this one, so it stays readable.
  { entryPoints: ['src/hook/main.ts'], outfile: 'dist/hook.cjs', minify: false, charset: 'utf8' },
];

rmSync('dist', { recursive: true, force: true });
mkdirSync('.cache/meta', { recursive: true });
await Promise.all(
  bundles.map(async (bundle) => {
    const { metafile } = await build({ ...shared, ...bundle });
    // The third-party notices are made from what the bundles really hold.
    writeFileSync(`.cache/meta/${basename(bundle.entryPoints[0])}.json`, JSON.stringify(metafile));
  }),
);

const { configJsonSchema } = await load('src/core/config/schema.ts');
writeFileSync('dist/footprint.schema.json', `${JSON.stringify(configJsonSchema(), null, 2)}\n`);

// Each diagnostic links to its entry, with no network. The pages that it refers to don't ship.
const manual = readFileSync('docs/diagnostics.md', 'utf8');
writeFileSync('dist/diagnostics.md', manual.replace(/\[([^\]]+)\]\([\w-]+\.md[^)]*\)/g, '$1'));
writeFileSync('dist/o200k.txt', o200k.bpe_ranks);
for (const file of GRAMMARS) {
  cpSync(`node_modules/@vscode/tree-sitter-wasm/wasm/${file}`, `dist/grammars/${file}`);
}
cpSync('skills/lower-floor', 'dist/skills/lower-floor', { recursive: true });
cpSync('src/extension/bin', 'dist/bin', { recursive: true });
