import { UserError } from '../../core/base/errors/user-error';
import { ruleFolderFor } from '../../core/fixes/instructions/destinations';
import { moveOf, sectionToRule } from '../../core/fixes/instructions/move';
import { pathsNamedIn } from '../../core/fixes/instructions/subjects';
import { globsIn } from '../../core/fixes/instructions/globs';
import { dropOn, effectOf } from '../../core/fixes/tool-edits';
import type { Call } from './call';

/** Asks for which paths a section of an instruction file is, and moves it to a rule for those. */
export async function moveSectionToRule(call: Call): Promise<void> {
  const { part: key } = call.target;
  const { project, session } = call;
  const [item] = call.items();
  const place = item && ruleFolderFor(item, project);
  if (!item || !place || key === undefined || !session.views) throw new UserError('nothingChosen');
  const { surface } = place;
  const { source, section } = moveOf(item, key, surface.host, project);
  const answer = await call.input({
    title: `Load "${section.title}" only for these paths`,
    prompt: 'Path patterns from the root of the project, such as src/api/**, **/*.sql.',
    value: pathsNamedIn(section, source.file, project.files).join(', '),
  });
  if (answer === null) return;
  await project.settled();
  const move = moveOf(item, key, surface.host, project);
  const fix = sectionToRule(move, place, globsIn(answer, project.files));
  const current = project.ledger.surfaces.withId(surface.id) ?? surface;
  const saves = dropOn(current, await project.whatIf(fix.changes));
  if (saves <= 0) throw new UserError('ruleSavesNothing', answer);
  await call.edit({ ...fix, title: `Move "${section.title}" to a rule (${effectOf(saves)})` });
}
