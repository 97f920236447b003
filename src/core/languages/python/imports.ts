import type { Import, ImportRow } from '../../readers/imports';
import type { ImportReader } from '../language';
import { resolveImport } from './resolve';
import { changeSigns } from './signs';

// Every source file is scanned, so this goes by the text and parses nothing.
// A pattern that starts with a fixed text is much faster than one that is tried at every line.

const STATEMENT =
  /import\b(?<=(?:^|[;:])[ \t]*(?:from[ \t]+([.\w]+)[ \t\\\r\n]*)?\bimport)[ \t]*(\((?:[^)#]|#[^\n]*\n){0,20000}\)|(?:[^\n#;\\]|\\\r?\n){1,5000})/gm;
/** `A = b.C`, `A = b.C[D]` and `A = partial(b.C, …)`. */
const ALIAS =
  /=(?<=^[ \t]*(\w+)[ \t]*=)[ \t]*(?:[\w.]{0,40}partial\(\s*)?([\w.]{1,200})[ \t]*(?:\r?$|[#[,)])/gm;
const SUBCLASS = /class(?<=^[ \t]*class)[ \t]+(\w+)(?:\[.{0,200}\])?[ \t]*\(([^()]{1,500})\)/gm;

export const pythonImports: ImportReader = {
  language: 'python',
  matches: (file) => file.endsWith('.py'),
  resolve: resolveImport,
  scan(text) {
    const imports = [...text.matchAll(STATEMENT)].flatMap(([, from, list = '']) =>
      importsOf(from, list.replace(/#.*|[()\\]/g, '')),
    );
    const aliases = [...text.matchAll(ALIAS), ...text.matchAll(SUBCLASS)].flatMap(
      ([, alias = '', originals = '']) =>
        (originals.match(/[a-z_]\w*\b(?!\.)/gi) ?? []).flatMap((original): ImportRow['aliases'] =>
          original === alias ? [] : [[alias, original]],
        ),
    );
    return { imports, aliases, signs: changeSigns(text) };
  },
};

function importsOf(from: string | undefined, list: string): Import[] {
  const names = list.split(',').flatMap((item): Import['names'] => {
    const [, name, local] = /^\s*([\w.]+|\*)(?:\s+as\s+(\w+))?\s*$/.exec(item) ?? [];
    return name === undefined ? [] : [[name, local ?? name.replace(/\..*|\*/, '')]];
  });
  const whole = (module: string, local: string): Import => ({
    from: module,
    names: [['*', local]],
  });
  if (from === undefined) return names.map(([name, local]) => whole(name, local));
  // A name in lower case may be a module of that package.
  const modules = names.filter(([name]) => /^_*[a-z]/.test(name));
  const parent = from.replace(/\w$/, '$&.');
  return [{ from, names }, ...modules.map(([name, local]) => whole(parent + name, local))];
}
