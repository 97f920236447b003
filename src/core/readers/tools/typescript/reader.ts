import type { Reader } from '../../reader';
import { DECLARATION_FILE, hasSignOfTool, hasSignOfWorkflow, SOURCE_FILE } from './signs';

/** Tools and workflow calls in TypeScript and JavaScript. The rest loads on the first sign of one. */
export const typescriptReader: Reader = {
  matches: (file) => SOURCE_FILE.test(file) && !DECLARATION_FILE.test(file),

  async read(source, context) {
    const { text, file } = source;
    if (!hasSignOfTool(text, file) && !hasSignOfWorkflow(text, file)) return {};
    const { readSource } = await import('./read');
    return readSource(source, context);
  },

  async setDeferred(source, tools, deferred, context) {
    const { setDeferred } = await import('./defer/set-deferred');
    return setDeferred(source, tools, deferred, context);
  },
};
