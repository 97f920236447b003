import { agentNameOf, agentsFile } from '../../languages/measured/sent/reader';
import { AGENTS, formatSaved, parseSaved } from '../../languages/measured/sent/saved';
import type { SavedAgent } from '../../languages/measured/sent/saved';
import type { ProjectView } from '../../project/view';

/**
 * The next text of each file that a capture changes, or undefined for one that goes. An agent that
 * was measured under another name before leaves that file, so that it counts once.
 */
export function agentFiles(
  project: ProjectView,
  name: string,
  agents: SavedAgent[],
): Map<string, string | undefined> {
  const texts = new Map<string, string | undefined>();
  const measured = new Set(agents.flatMap((agent) => identityOf(agent) ?? []));
  for (const [file, { sets }] of project.readings.files) {
    if (!agentNameOf(file) || sets.length === 0) continue;
    const before = parseSaved(AGENTS, project.source(file)).agents;
    const kept = before.filter((agent) => !measured.has(identityOf(agent) ?? ''));
    if (kept.length === before.length) continue;
    texts.set(file, kept.length > 0 ? formatSaved(AGENTS, { agents: kept }) : undefined);
  }
  return texts.set(agentsFile(name), formatSaved(AGENTS, { agents }));
}

/** Without a source, two names may be given to two setups of one agent, and both are kept. */
function identityOf({ name, source }: SavedAgent): string | undefined {
  return source && JSON.stringify([name, source.file, source.index]);
}
