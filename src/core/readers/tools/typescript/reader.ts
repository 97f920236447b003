import type { Reader } from '../../reader';
import { toolReader } from '../tool-reader';
import { indexRows } from './index-rows';
import { DECLARATION_FILE, hasSign, hasSignOfWorkflow, SOURCE_FILE } from './signs';

/** Tools, servers, agents and workflow calls in TypeScript and JavaScript. */
export const typescriptReader: Reader = {
  ...toolReader({
    matches: (file) => SOURCE_FILE.test(file) && !DECLARATION_FILE.test(file),
    hasSign: ({ text, file }) => hasSign(text, file) || hasSignOfWorkflow(text, file),
    load: async () => (await import('./language')).typescript,
  }),
  indexRows,
  readNames: async (...args) => (await import('./language')).readNames(...args),
};
