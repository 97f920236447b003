import { shipModules } from '../catalog-shipping';
import { editTools } from '../tool-edits';
import type { Proposer } from './proposal';
import { codeIn } from './trim-readers';

const MOCKS_SERVER = /\bpatch\b.*[."'](FastMCP|MCPServer|Server)["']/;

/** What the SDK adds is in no file of the project, so it is taken out where the list is made. */
export const shortSchemaSteps: Proposer = ({ rows }) => {
  const served = rows.find(({ sender }) => sender?.set.catalog && !sender.set.shortens);
  const set = served?.sender?.set;
  if (!set) return [];
  return [
    {
      id: 'short-schemas',
      effect: 'same',
      subjects: [served.item.id],
      title: () => 'List the tools without what the SDK adds, such as titles and "$schema"',
      async edit(project) {
        const edit = await editTools(project, set.file, { kind: 'shorten', server: set.key });
        const mocking = set.file.endsWith('.py') ? codeIn(project) : [];
        const notes = mocking
          .filter(({ text }) => MOCKS_SERVER.test(text))
          .map(({ file }) => `${file} mocks the server's class, and may need updating.`);
        return { notes, changes: [...edit.changes, ...shipModules(project, edit.changes)] };
      },
    },
  ];
};
