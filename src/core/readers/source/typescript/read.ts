import { FILE_START } from '../../../text/source';
import type { Source } from '../../../text/source';
import type { ReadContext, Reading } from '../../reader';
import { OverLimit } from './evaluate/run';
import { collect, ownTools } from './tools/collect';
import { describeTools } from './tools/describe';
import { isWorkflow, readAgentCalls } from './workflows';
import { withWorkspace } from './workspace';

export function readSource(source: Source, context: ReadContext): Promise<Reading> {
  return withWorkspace(source, context, (workspace) => {
    try {
      const collector = collect(source.file, workspace);
      const described = describeTools(ownTools(collector), collector.run);
      const entries = described.map(({ entry }) => entry);
      return { entries, ...(isWorkflow(collector.run.entry) && readAgentCalls(collector)) };
    } catch (error) {
      if (!(error instanceof OverLimit)) throw error;
      const message =
        `${source.file} is over the limit of ${error.message} for reading tools from source. ` +
        'Simplify it, or list it under "exclude" in footprint.json.';
      return {
        problems: [{ code: 'LIMIT_EXCEEDED', file: source.file, range: FILE_START, message }],
      };
    }
  });
}
