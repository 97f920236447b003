import type { FileChange } from '../../../base/text/edits';
import { SHORT_CODE, SHORT_MODULE } from '../../../sdks/servers';
import { ListEdits } from '../../../syntax/list-edits';
import type { ShortenSchemas } from '../../../tools/facts';
import type { Handle } from '../facts/written';
import type { Workspace } from '../workspace';
import { importOf } from './imports';
import { addImport, refuseName } from './written-modules';
import type { WrittenModule } from './written-modules';

const MODULE: WrittenModule = {
  ...SHORT_CODE,
  source: SHORT_MODULE,
  keeps: (file, text) => text.includes(SHORT_CODE.mark) || refuseName(file),
};

/** Wraps servers in `withShortSchemas(…)`. */
export function shortenSchemas(
  operations: ShortenSchemas<Handle>[],
  workspace: Workspace,
): FileChange[] {
  const { source } = workspace;
  const edits = new ListEdits(source, 'slash');
  for (const node of new Set(operations.map(({ server }) => server.handle.node))) {
    edits.insert(node.start, `${MODULE.functionName}(`);
    edits.insert(node.end, ')');
  }
  const isImported = importOf(MODULE.functionName, workspace.root(source.file));
  const created = isImported ? [] : addImport(MODULE, edits, workspace);
  return [...created, { file: source.file, edits: edits.edits }];
}
