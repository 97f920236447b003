import { UserError } from '../../core/base/errors/user-error';
import { descriptionOf, shorteningPrompt, unwrapped } from '../../core/fixes/shorten';
import { withDescription } from '../../core/fixes/shorten';
import type { Description } from '../../core/fixes/shorten';
import { costFigure, surfaceFigure } from '../../core/ledger/figures';
import { shifted } from '../convert';
import { isAccepted } from '../edits/preview';
import type { ModelAnswer, ModelRequest, Target } from '../protocol';
import type { Call } from './call';

/** Asks the editor's language model for a shorter description. Without one, the user writes it. */
export async function shorten(call: Call, { part }: Target): Promise<void> {
  const { session } = call;
  const [item] = call.items();
  // The user may type while the model thinks, so all is worked out on a copy.
  const project = await call.project.whatIf([]);
  const description = item && descriptionOf(item, project, part);
  if (!description) throw new UserError('noDescription');
  const { text } = description;
  const [surface] = project.ledger.surfaces.of(description.item);
  const pricer = project.ledger.pricerFor(surface?.model.id);
  const byHand = (why: string): Promise<void> =>
    openText(call, description, `${why} It has ${costFigure(pricer.text(text))} tokens.`);

  let texts: Map<string, string>;
  try {
    const trial = await withDescription(description, 'Shorter.', project);
    texts = new Map(trial.map(({ file }) => [file, project.source(file).text]));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return byHand(error.message);
  }
  const request: ModelRequest = { prompt: shorteningPrompt(description) };
  call.hasAsked = true;
  const answer: ModelAnswer = session.views
    ? await session.connection.sendRequest('footprint/askModel', request)
    : { outcome: 'no-model' };
  if (answer.outcome === 'cancelled') return;
  if (answer.outcome === 'no-model') return byHand('This editor has no language model to ask.');
  if (answer.outcome === 'failed') return byHand(`The language model failed: ${answer.message}.`);

  const shorter = unwrapped(answer.text);
  const [was, is] = [pricer.text(text), pricer.text(shorter)];
  if (shorter === '' || is.tokens >= was.tokens)
    return byHand(`${answer.model} gave no shorter text.`);
  const changes = await withDescription(description, shorter, project);
  const after = surface && (await project.whatIf(changes)).ledger.surfaces.withId(surface.id);
  const floor = after && `${surface.title}: ${surfaceFigure(surface)} → ${surfaceFigure(after)}`;
  const counts = `${costFigure(was)} → ${costFigure(is)} tokens`;
  const accepted = await isAccepted(call, {
    title: `${answer.model} shortened the description of ${part ?? description.item.entry.name}. Check that nothing needed is gone.`,
    outcome: floor ? `${counts} · ${floor} on every turn` : counts,
    changes,
    textBefore: (file) => texts.get(file) ?? project.source(file).text,
  });
  if (accepted) await call.edit(changes, `Shorten the description (${counts})`);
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
