import { oncePer } from '../../../../base/cache';
import { literalText } from '../evaluate/text';
import type { Syntax } from '../syntax';

export interface Import {
  from: string;
  /** The `{ … }` of the statement, where values can be added to it. */
  list?: Syntax;
  /** The node that brings in each local name. */
  names: Map<string, Syntax>;
}

export const importsOf = oncePer((root: Syntax): Import[] =>
  root.children
    .filter(({ type }) => type === 'import_statement')
    .map((statement) => {
      const clause = statement.child('import_clause');
      const list = clause?.child('named_imports');
      const parts = (clause?.children ?? []).flatMap((part) =>
        part === list ? list.children : part,
      );
      return {
        from: literalText(statement.field('source') ?? statement),
        list: statement.has('type') ? undefined : list,
        names: new Map(parts.map((part) => [(part.children.at(-1) ?? part).text, part])),
      };
    }),
);

/** The package that a local name comes from. */
export function packageOf(name: string, root: Syntax): string | undefined {
  return importsOf(root).find(({ names }) => names.has(name))?.from;
}
