import { UserError } from '../../core/base/errors/user-error';
import { TITLES } from '../../core/base/titles';
import { TYPE_MEANINGS } from '../../core/memory/facts';
import { initMemory } from '../../core/memory/init-memory';
import { INDEX_FILE, STORE } from '../../core/memory/layout';
import { DRAFT_DEFAULTS, LONGEST_BODY, LONGEST_TITLE } from '../../core/memory/new-fact';
import { addFact, describeAdded } from '../../node/memory/add-fact';
import type { Call } from './call';
import { mayHaveStore } from './memory';

/** Asks for a fact and stores it, setting up memory where there is none. */
export async function askAndAddFact(call: Call): Promise<void> {
  const { project, session } = call;
  if (!session.views) throw new UserError('cannotAsk', 'footprint memory add TITLE BODY');
  if (project.isUnsaved(INDEX_FILE)) throw new UserError('fileUnsaved', INDEX_FILE);
  if (!(await mayHaveStore(call))) return;
  const title = await ask(call, 'The fact, in one sentence', LONGEST_TITLE);
  const body = title && (await ask(call, 'Its reason, or the details', LONGEST_BODY));
  if (!title || !body) return;
  const options = Object.entries(TYPE_MEANINGS).map(([label, description]) => ({
    label,
    description,
  }));
  const [chosen] = await call.pick('What kind of fact is it?', options);
  const type = chosen?.label;
  if (!type) return;

  const { files, today } = project.context;
  if (!files.exists(STORE) && !(await call.write(initMemory(files, today), TITLES.initMemory)))
    return;
  const draft = { ...DRAFT_DEFAULTS, source: 'editor', tags: [], title, body, type };
  const added = await addFact(project.onDisk.root, draft, today);
  session.workspace.written(project, [added.file, INDEX_FILE]);
  call.tell(`${describeAdded(added)}${added.notes.length > 0 ? '.' : ''}`, ...added.notes);
}

/** Undefined where the user cancels. */
async function ask(call: Call, title: string, longest: number): Promise<string | undefined> {
  const answer = await call.input({ title }, (text) => {
    const { length } = text.trim();
    if (length > 0 && length <= longest) return undefined;
    throw new UserError('textLength', length, longest);
  });
  return answer?.trim();
}
