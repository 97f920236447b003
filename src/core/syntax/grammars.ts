import type { Parser } from '@vscode/tree-sitter-wasm';
import type { ReadAsset } from '../base/files';

export type Grammar = 'typescript' | 'tsx' | 'python' | 'go' | 'rust' | 'java' | 'c-sharp';
type TreeSitter = typeof import('@vscode/tree-sitter-wasm');

let runtime: Promise<TreeSitter> | undefined;
const parsers = new Map<Grammar, Promise<Parser>>();

/** Loads a grammar on first need. Its trees live in WebAssembly memory: `delete()` each. */
export function loadParser(grammar: Grammar, readAsset: ReadAsset): Promise<Parser> {
  const parser = parsers.get(grammar) ?? createParser(grammar, readAsset);
  parsers.set(grammar, parser);
  return parser;
}

async function createParser(grammar: Grammar, readAsset: ReadAsset): Promise<Parser> {
  const { Parser, Language } = await (runtime ??= startRuntime(readAsset));
  const parser = new Parser();
  parser.setLanguage(await Language.load(readAsset(`grammars/tree-sitter-${grammar}.wasm`)));
  return parser;
}

async function startRuntime(readAsset: ReadAsset): Promise<TreeSitter> {
  const { default: treeSitter } = await import('@vscode/tree-sitter-wasm');
  const options = {
    wasmBinary: readAsset('grammars/tree-sitter.wasm'),
    locateFile: (file: string) => file,
  };
  await treeSitter.Parser.init(options);
  return treeSitter;
}
