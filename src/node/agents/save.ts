import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { plural } from '../../core/base/text/format';
import { agentFiles } from '../../core/fixes/record/agent-files';
import { recordAgents } from '../../core/fixes/record/record-agents';
import type { SentRequest } from '../../core/languages/data/request';
import { agentsFile } from '../../core/languages/measured/sent/reader';
import { surfaceFigure } from '../../core/ledger/figures';
import type { ProjectView } from '../../core/project/view';
import { writeAtomically } from '../write';
import { endingOf, noRequest, runAgent } from './run-agent';
import type { AgentRun } from './run-agent';

/** What a program writes while it runs, such as a log of its requests, is no text of the repository. */
export function writtenFromNow(root: string): (file: string) => boolean {
  const start = Date.now() + 1;
  return (file) => {
    const written = statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return written > start && written <= Date.now();
  };
}

export async function saveAgents(
  project: ProjectView,
  { name, root }: Pick<AgentRun, 'name' | 'root'>,
  requests: SentRequest[],
  isPrivate: (file: string) => boolean,
): Promise<void> {
  const agents = await recordAgents(project, name, requests, isPrivate);
  for (const [file, text] of agentFiles(project, name, agents)) {
    if (text === undefined) rmSync(join(root, file));
    else writeAtomically(join(root, file), text);
  }
}

/** Runs the command and saves what it sent. It gives warnings, and throws where nothing was sent. */
export async function captureAgent(
  run: AgentRun,
  open: () => Promise<ProjectView>,
): Promise<string[]> {
  const isPrivate = writtenFromNow(run.root);
  const result = await runAgent(run);
  const { requests, refusals } = result;
  const project = await open();
  if (requests.length === 0) throw noRequest(run, result, project);
  await saveAgents(project, run, requests, isPrivate);
  const ending = endingOf(result, run.timeoutMs);
  const warnings = refusals.map((cause) => `The fake model API turned a request down: ${cause}.`);
  const early = `The command ${ending}, having sent ${plural(requests.length, 'request')}. An agent that it would reach later is not measured.`;
  return ending ? [early, ...warnings] : warnings;
}

/** A sentence for each agent of a capture and each that the cache would miss, and what to commit. */
export function describeAgents(project: ProjectView, name: string): string[] {
  const file = agentsFile(name);
  const own = project.ledger.surfaces.all().filter(({ set }) => set?.key.startsWith(`${file}#`));
  return [
    ...own.flatMap((surface) => [
      `${surface.title} sends ${surfaceFigure(surface)} tokens on every turn.`,
      // The first note only names the file.
      ...surface.notes.slice(1),
    ]),
    ...(project.readings.files.get(file)?.problems ?? []).map(({ message }) => message),
    commitAdvice(project, file),
  ];
}

export function commitAdvice(project: ProjectView, file: string): string {
  return project.ignoredByGit([file]).size > 0
    ? `Git ignores ${file}. Commit it all the same, with git add --force.`
    : `Commit ${file}.`;
}
