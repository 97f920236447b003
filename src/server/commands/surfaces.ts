import { UserError } from '../../core/base/errors/user-error';
import { TITLES } from '../../core/base/titles';
import { isPinned } from '../../core/config/config';
import { HOST_IDS, HOSTS } from '../../core/hosts/hosts';
import { surfaceFigure, totalFigure } from '../../core/ledger/figures';
import { standingOf, standingsOf } from '../../core/views/surfaces/budgets';
import { previewedSurface, surfaceNamed, surfacesOf } from '../../core/views/surfaces/choose';
import { holdingsText } from '../../core/views/surfaces/contents';
import { savedAs, saveSurfaceFix } from '../../core/views/surfaces/save';
import { joined } from '../../core/views/wording';
import type { Call } from './call';

export async function saveSurface(call: Call): Promise<void> {
  const { surface, tag } = call.target;
  if (surface === undefined || tag === undefined) throw new UserError('nothingChosen');
  const { project } = call;
  const parent = surfaceNamed(project, surface);
  const known = savedAs(project, parent, tag);
  if (known !== undefined)
    return call.tell(`footprint.json has this selection already, as "${known}".`);
  const { key, title, changes } = saveSurfaceFix(project, parent, tag);
  const saved = (await project.whatIf(changes)).shown.surfaces.withId(key);
  if (!(await call.write(changes, title))) return;
  call.tell(
    `footprint.json now has the selection "${key}".`,
    saved && `Its floor is ${surfaceFigure(saved)} tokens.`,
    isPinned(project.config) && 'Run "footprint pin" to give it a budget.',
  );
}

/** Lists every surface, and opens the report on the chosen one. */
export async function chooseSurface(call: Call): Promise<void> {
  const { project, session } = call;
  const standings = standingsOf(project);
  const options = surfacesOf(project).map((surface) => {
    const standing = standingOf(surface, standings);
    const description = joined(
      `${surfaceFigure(surface)} tokens`,
      holdingsText(surface.rows),
      standing?.text,
    );
    return { id: surface.id, label: surface.title, description };
  });
  const [chosen] = await call.pick(TITLES.chooseSurface, options);
  if (chosen) await session.run('showReport', { uri: call.target.uri, surface: chosen.id });
}

export async function switchHost(call: Call): Promise<void> {
  const { project, session } = call;
  const { shown } = await project.onEveryHost();
  const floors = new Map(shown.surfaces.all().map((surface) => [surface.host, surface]));
  const options = HOST_IDS.map((host) => {
    const surface = floors.get(host);
    const description = joined(
      surface && `${totalFigure(surface)} tokens before you type`,
      surface && `${surfaceFigure(surface)} from this project`,
      surface?.builtIn?.tokens === undefined && 'its own prompt and tools are not measured',
      host === project.config.host && 'shown now',
    );
    return { host, label: HOSTS[host].title, description };
  });
  const [chosen] = await call.pick(
    'See what another coding agent would send in this project',
    options,
  );
  if (!chosen) return;
  session.workspace.preview({ host: chosen.host });
  await project.settled();
  const surface = previewedSurface(project);
  // Back at its own host, a project follows footprint.json again.
  if (!surface) return session.workspace.preview({ host: undefined });
  call.tell(
    `${surface.title} sends ${surfaceFigure(surface)} tokens from this project on every turn, and ${totalFigure(surface)} in all before you type. ` +
      'This is a preview, and budgets are not checked until you switch back. To keep it, set `host` in footprint.json.',
  );
}
