import { build } from 'esbuild';
import { cpSync, existsSync, rmSync } from 'node:fs';

const GRAMMARS = ['', '-typescript', '-tsx', '-python'].map((name) => `tree-sitter${name}.wasm`);

// CommonJS dependencies expect these, and an ES module has neither.
const COMMONJS_GLOBALS = `
import { createRequire as __createRequire } from 'node:module';
import { fileURLToPath as __fileURLToPath } from 'node:url';
const require = __createRequire(import.meta.url);
const __filename = __fileURLToPath(import.meta.url);`;

const shared = {
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  logLevel: 'warning',
};

const bundles = [
  // Split, so that the tokenizer, the grammars and the MCP client load only when first needed.
  {
    entryPoints: ['src/cli/cli.ts'],
    outdir: 'dist',
    format: 'esm',
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    banner: { js: COMMONJS_GLOBALS },
  },
  {
    entryPoints: ['src/extension/extension.ts'],
    outfile: 'dist/extension.cjs',
    mainFields: ['main'],
    external: ['vscode'],
  },
  // Users commit this one, so it stays readable.
  { entryPoints: ['src/hook/main.ts'], outfile: 'dist/hook.cjs', minify: false },
];

rmSync('dist', { recursive: true, force: true });
const present = bundles.filter(({ entryPoints }) => existsSync(entryPoints[0]));
await Promise.all(present.map((bundle) => build({ ...shared, ...bundle })));
for (const file of GRAMMARS) {
  cpSync(`node_modules/@vscode/tree-sitter-wasm/wasm/${file}`, `dist/grammars/${file}`);
}
