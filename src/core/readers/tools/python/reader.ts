import type { Reader } from '../../reader';

/** Something that is called or applied as a tool, or a key that only a definition has. */
const SIGN =
  /tools?\w{0,30}(?:\(|\.from_)|@[\w.]{0,80}(?:tool|kernel_function|ai_function)|Tool\):|input_?schema|["']parameters["']|\bparameters ?[=:] ?(?:\{|dict)|["']function["']|import [^\n]{0,200}tool as |FunctionDeclaration/i;

/** Tools written in Python. The grammar and the evaluator load with the first sign of one. */
export const pythonReader: Reader = {
  matches: (file) => file.endsWith('.py'),
  async read(source, context) {
    if (!SIGN.test(source.text)) return {};
    return (await import('./reading')).readTools(source, context);
  },
  async setDeferred(source, tools, deferred, context) {
    return (await import('./defer/set-deferred')).setDeferred(source, tools, deferred, context);
  },
};
