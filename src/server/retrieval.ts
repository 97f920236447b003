import { skippingFailures } from '../core/base/files';
import { plainLabel } from '../core/base/text/escape';
import { oneLine, plural } from '../core/base/text/format';
import { costFigure } from '../core/ledger/figures';
import { STORE } from '../core/memory/layout';
import { isTooShort, retrieve } from '../core/memory/retrieve';
import { loadPricer } from '../core/pricing/load-pricer';
import { memoryFileOf } from '../core/project/memory-file';
import type { EditorProject } from './editor-project';
import type { RetrievalRow } from './protocol';

const nothing = (why: string): RetrievalRow[] => [{ label: `$(info) Nothing is added: ${why}.` }];

/** What the prompt hook would add to a prompt. */
export async function previewRetrieval(
  project: EditorProject,
  prompt: string,
): Promise<RetrievalRow[]> {
  if (!project.files.exists(STORE)) {
    const file = memoryFileOf(project);
    const why = `the agent reads ${plainLabel(file ?? '')} by itself, whatever the prompt`;
    return nothing(file ? why : 'this project has no memory yet');
  }
  if (isTooShort(prompt)) return nothing('the prompt is too short');
  const files = skippingFailures(project.files);
  const { facts, runbooks, text } = retrieve(files, prompt, project.context.today);
  if (text === '') return nothing('no fact or runbook matches these words well enough');

  const pricer = await loadPricer(project.shown.model.id);
  const rows = [...facts, ...runbooks].map(({ title, file, text, score }) => ({
    label: plainLabel(title),
    description: `${score ? `match score ${score}` : 'runbook'} · ${costFigure(pricer.text(text))} tokens`,
    // A fact's first line repeats the label.
    detail: plainLabel(oneLine(text.slice(text.indexOf('\n') + 1))),
    place: { uri: project.uriOf(file), line: 0 },
  }));
  const label = `$(info) Adds ${costFigure(pricer.text(text))} tokens: ${plural(facts.length, 'fact')}, ${plural(runbooks.length, 'runbook')}`;
  return [{ label, description: 'Enter opens the exact text', text }, ...rows];
}
