import { UserError } from '../../../base/errors/user-error';
import { lineIndent } from '../../../base/text/line-edits';
import { SHORT_CODE, SHORT_HOOKS, shortClass } from '../../../sdks/servers';
import type { ShortHook } from '../../../sdks/servers';
import { fingerprintOf } from '../../../tools/catalog-module';
import type { ShortenSchemas } from '../../../tools/facts';
import type { Handle } from '../facts/written';
import type { PythonNode } from '../syntax/node';
import { targetOf } from '../syntax/uses';
import type { Edits } from './edits';
import { addClass, classBeside, topStatementOf } from './written-classes';

const { className, middleware } = SHORT_CODE;

/** Gives a server our middleware, or where it takes none, makes it from our subclass. */
export function shortenSchemas({ server }: ShortenSchemas<Handle>, edits: Edits): void {
  const { node: created, shortHook = 'method' } = server.handle;
  const top = topStatementOf(created);
  if (shortHook === 'middleware') {
    const statement = created.parent ?? created;
    const line = `${targetOf(created)?.text}.${middleware.method}(${className}())`;
    edits.addImport(middleware.base, middleware.from, top);
    addClass({ ...SHORT_CODE, text: shortClass(middleware.base, shortHook) }, created, edits);
    return edits.addLinesAfter(statement, lineIndent(created.file.text, statement.start) + line);
  }
  if (shortHook === 'decorator' && !/@[\w.]+\.list_tools\(\)/.test(created.file.text))
    throw new UserError('cannotEdit', server.name, 'Edit the code that lists its tools by hand.');
  const callee = created.child('function');
  const declares = new RegExp(
    String.raw`^(?:class |(?:from|import) [^]*\b)${/^\w*/.exec(callee?.text ?? '')?.[0]}\b`,
  );
  const isInReach = top.parent?.children.some(
    ({ end, text }) => end <= top.start && declares.test(text),
  );
  if (!callee || !isInReach)
    throw new UserError(
      'cannotEdit',
      server.name,
      'Import its class at the top of the file first.',
    );
  addClass({ ...SHORT_CODE, text: shortClass(callee.text, shortHook) }, created, edits);
  edits.replace(callee, className);
}

/** Whether the class beside a server still does what we count it by. */
export function isShortClassAsWritten(created: PythonNode): boolean {
  const bodyOf = (text = ''): string => fingerprintOf(text.slice(text.indexOf(SHORT_CODE.mark)));
  const written = (Object.keys(SHORT_HOOKS) as ShortHook[]).map((hook) =>
    bodyOf(shortClass('', hook)),
  );
  return written.includes(bodyOf(classBeside(className, created)?.text));
}
