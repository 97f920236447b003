import { FILE_START } from '../../../text/source';
import type { Source } from '../../../text/source';
import type { ReadContext, Reading } from '../../reader';
import { withSwitches } from './defer/switches';
import type { Switchable } from './defer/switches';
import { OverLimit } from './evaluate/run';
import { collect, ownTools } from './tools/collect';
import { describeTools } from './tools/describe';
import type { Collector } from './tools/sightings';
import { isWorkflow, readAgentCalls } from './workflows';
import { withWorkspace } from './workspace';
import type { Workspace } from './workspace';

/** A file's tools, with the syntax that an edit needs. */
export function readTools(workspace: Workspace): { collector: Collector; tools: Switchable[] } {
  const collector = collect(workspace.source.file, workspace);
  const described = describeTools(ownTools(collector), collector.run);
  return { collector, tools: withSwitches(described, collector) };
}

export function readSource(source: Source, context: ReadContext): Promise<Reading> {
  return withWorkspace(source, context, (workspace) => {
    try {
      const { collector, tools } = readTools(workspace);
      const searchTools = [...new Set([...collector.searchTools.values()].map(({ kind }) => kind))];
      const workflow = isWorkflow(collector.run.entry) ? readAgentCalls(collector) : {};
      return { entries: tools.map(({ entry }) => entry), searchTools, ...workflow };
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
