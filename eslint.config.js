import js from '@eslint/js';
import { builtinModules } from 'node:module';
import globals from 'globals';
import ts from 'typescript-eslint';

const NODE = { group: ['node:*'], message: 'Files come through the Files interface.' };
const VSCODE = { regex: '^vscode(-languageclient.*)?$', message: 'Only the client knows VS Code.' };
const LSP = { group: ['vscode-languageserver*'], message: 'Only the server speaks LSP.' };
const CORE_CODE = {
  group: ['**/core/**'],
  allowTypeImports: true,
  message: 'Counting runs in the server; this side may import only types from the core.',
};

const layers = (...names) => ({
  regex: `^(\\.\\./)+(${names.join('|')})/`,
  message: 'Imports point inward: extension and cli → server → node → core.',
});

const forbid = (folder, patterns, paths = []) => ({
  files: [`src/${folder}/**`],
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns, paths }] },
});

export default ts.config(
  { ignores: ['dist', 'examples', '.cache', '.vscode-test'] },
  js.configs.recommended,
  ts.configs.strict,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.ts', 'scripts/**/*.ts', 'bench/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  forbid('core', [NODE, VSCODE, LSP, layers('node', 'server', 'cli', 'extension')], builtinModules),
  forbid('node', [VSCODE, LSP, layers('server', 'cli', 'extension')]),
  forbid('hook', [VSCODE, LSP, layers('server', 'cli', 'extension')]),
  forbid('server', [VSCODE, layers('cli', 'extension')]),
  forbid('cli', [VSCODE, layers('extension')]),
  forbid('extension', [CORE_CODE, layers('node', 'cli')]),
  forbid('page', [NODE, VSCODE, LSP, CORE_CODE, layers('node', 'cli', 'extension')]),
);
