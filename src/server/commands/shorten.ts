import { UserError } from '../../core/base/errors/user-error';
import { descriptionOf, shorteningPrompt, unwrapped } from '../../core/fixes/shorten';
import { withDescription } from '../../core/fixes/shorten';
import type { Description } from '../../core/fixes/shorten';
import { itemFigure, surfaceFigure } from '../../core/ledger/figures';
import { itemsIn } from '../../core/project/queries';
import type { ProjectView } from '../../core/project/view';
import { joined } from '../../core/views/wording';
import { rewritesOf } from '../../node/writer/rewrites';
import { shifted } from '../convert';
import { isAccepted } from '../edits/preview';
import type { ModelAnswer, ModelRequest } from '../protocol';
import type { Call } from './call';

/** Asks the editor's language model for a shorter description. Without one, the user writes it. */
export async function shorten(call: Call): Promise<void> {
  const { part } = call.target;
  const { session } = call;
  const [item] = call.items();
  // The user may type while the model thinks, so all is worked out on a copy.
  const project = await call.project.whatIf([]);
  const description = item && descriptionOf(item, project, part);
  if (!description) throw new UserError('noDescription');
  const { text } = description;
  const [surface] = project.ledger.surfaces.of(description.item);
  const pricer = project.ledger.pricerFor(surface?.model.id);
  const byHand = (why: string): Promise<void> => openText(call, description, why);

  let texts: Map<string, string>;
  try {
    const trial = await withDescription(description, 'Shorter.', project);
    texts = new Map(trial.map(({ file }) => [file, project.source(file).text]));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return byHand(error.message);
  }
  const request: ModelRequest = { prompt: shorteningPrompt(description) };
  const answer: ModelAnswer = session.views
    ? await call.ask('footprint/askModel', request)
    : { outcome: 'no-model' };
  if (answer.outcome === 'cancelled') return;
  if (answer.outcome === 'no-model') return byHand('There is no language model to ask.');
  if (answer.outcome === 'failed') return byHand(`The language model failed: ${answer.message}.`);

  const shorter = unwrapped(answer.text);
  if (shorter === '' || pricer.text(shorter).tokens >= pricer.text(text).tokens)
    return byHand(`${answer.model} gave no shorter text.`);
  const changes = await withDescription(description, shorter, project);
  const counts = recount(description, project, await project.whatIf(changes));
  // As Markdown its long lines wrap, and the title keeps the text clear of the question.
  const page = (body: string): string => `# ${part ?? description.item.entry.name}\n\n\n${body}\n`;
  const shown = [{ file: 'description.md', before: page(text), after: page(shorter) }];
  const rewrites = rewritesOf({ changes }, (file) => texts.get(file) ?? project.source(file).text);
  const title = `${answer.model} shortened it. Check that nothing needed is gone.`;
  if (await isAccepted(call, rewrites, { title, outcome: counts, files: shown }))
    await call.edit({ title: 'Shorten the description', changes });
}

/** The item's size as its lens has it, and its surface's floor. */
function recount({ item }: Description, before: ProjectView, after: ProjectView): string {
  const [was] = before.ledger.surfaces.of(item);
  const is = was && after.ledger.surfaces.withId(was.id);
  const edited = itemsIn(after, item.entry.file, after.ledger).find(({ id }) => id === item.id);
  return joined(
    edited && `${item.entry.name}: ${itemFigure(item)} → ${itemFigure(edited)} tokens`,
    was && is && `${was.title}: ${surfaceFigure(was)} → ${surfaceFigure(is)} on every turn`,
  );
}

async function openText(call: Call, { file, range }: Description, said: string): Promise<void> {
  const { project, session } = call;
  const uri = project.uriOf(file);
  if (session.capabilities.window?.showDocument?.support) {
    const selection = shifted(session, uri, { start: range.start, end: range.start });
    await session.connection.window.showDocument({ uri, selection, takeFocus: true });
  }
  call.tell(
    `${said} Shorten it in ${file}, line ${range.start.line + 1}: the count follows as you type.`,
  );
}
