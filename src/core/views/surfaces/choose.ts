import { oncePer } from '../../base/cache';
import { UserError } from '../../base/errors/user-error';
import { ensure } from '../../base/maps';
import { isWithin } from '../../base/paths';
import { covers, reaches } from '../../base/reach';
import { FILE_START } from '../../base/text/source';
import type { Range } from '../../base/text/source';
import type { Item } from '../../ledger/item';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import type { ScopeSurface } from '../../ledger/surfaces/scope';
import type { Pricer } from '../../pricing/pricer';
import { itemsIn } from '../../project/queries';
import type { ProjectView } from '../../project/view';
import { itemsReading } from '../written-texts';

/** An item as one surface sends it. */
export interface Placement {
  surface: Surface;
  row: SurfaceRow;
  pricer: Pricer;
}

const hasContents = ({ rows, gaps }: Surface): boolean => rows.length + gaps.length > 0;

const hasUsersOwn = ({ personal, builtIn }: Surface): boolean =>
  personal.length > 0 || builtIn?.capture !== undefined;

/** Whether the project itself sends anything, whatever the user's own files do. */
export function hasFloor({ shown }: ProjectView): boolean {
  return shown.surfaces.all().some(hasContents);
}

/** A host to which the project adds nothing is known by its total. */
export function isAllUsersOwn(surface: Surface): boolean {
  return surface.builtIn !== undefined && !hasContents(surface);
}

/** The one with the id `first`, then the largest. A host that sends nothing is left out, unless asked for. */
export function surfacesOf(project: ProjectView, first?: string): Surface[] {
  const asked = previewedSurface(project);
  return project.shown.surfaces
    .all()
    .filter((surface) => hasContents(surface) || hasUsersOwn(surface) || surface === asked)
    .sort((a, b) => Number(b.id === first) - Number(a.id === first));
}

/** The surface with this id or, where only one has it, this name. */
export function surfaceNamed(project: ProjectView, reference: string): Surface {
  const all = project.shown.surfaces.all();
  const namesakes = all.filter(({ name }) => name === reference);
  const found = all.find(({ id }) => id === reference) ?? (namesakes.length === 1 && namesakes[0]);
  if (found) return found;
  const choices = namesakes.length > 0 ? namesakes : surfacesOf(project);
  const ids = choices.map(({ id }) => id);
  throw new UserError('surfaceUnknown', reference, ids);
}

/** That of the configured host, or of the one that is previewed in its place. */
export function hostSurfaceOf({ shown, config }: ProjectView): Surface | undefined {
  return shown.surfaces.all().find(({ host }) => host === config.host);
}

export function previewedSurface(project: ProjectView): Surface | undefined {
  return project.previewedHost && hostSurfaceOf(project);
}

/** The surface that an item's author has in mind: its server, agent or plugin before any host. */
function homeOf(item: Item, project: ProjectView): Surface | undefined {
  const { previewedHost, config } = project;
  const holders = project.shown.surfaces.of(item);
  return (
    holders.find(({ kind }) => ['server', 'agent', 'plugin', 'extension'].includes(kind)) ??
    holders.find(({ host }) => host === config.host) ??
    holders.find(({ host }) => host === undefined || previewedHost === undefined)
  );
}

/** The surface that a file creates or adds to, if any. */
export function surfaceOfFile(
  project: ProjectView,
  file: string,
  items = itemsIn(project, file),
): Surface | undefined {
  const [created] = project.shown.surfaces.createdIn(file);
  if (created) return created;
  for (const item of items) {
    const home = homeOf(item, project);
    if (home) return home;
  }
  // A file of schemas or texts belongs to the largest surface that draws on it.
  const readers = items.length > 0 ? [] : itemsReading(project, file);
  const homes = new Set(readers.map((item) => homeOf(item, project)));
  return project.shown.surfaces.all().find((surface) => homes.has(surface));
}

/** The scope that a file is sent in. */
export function scopeHolding(project: ProjectView, file: string): ScopeSurface | undefined {
  const real = project.files.realPath(file);
  if (project.readings.byRealFile.get(real).size === 0) return undefined;
  const holders = project.shown.surfaces
    .scopes()
    .filter(({ rows }) => rows.some(({ item }) => item.placed.realFile === real));
  return holders.find(({ scope }) => scope.host === project.config.host) ?? holders[0];
}

const scopesAround = oncePer<readonly ScopeSurface[], Map<string, ScopeSurface[]>>(() => new Map());

/** The innermost scope that the host in use loads for work on a file. */
function scopeAround(project: ProjectView, file: string): ScopeSurface | undefined {
  const scopes = project.shown.surfaces.scopes();
  const around = ensure(scopesAround(scopes), file, () =>
    scopes
      .filter(({ scope }) => reaches(scope.reach, file))
      .sort((a, b) => b.scope.reach.folder.length - a.scope.reach.folder.length),
  );
  if (around.length === 0) return undefined;
  const inUse = hostSurfaceOf(project) ?? project.shown.surfaces.all().find(({ host }) => host);
  const own = around.filter(({ scope }) => scope.host === inUse?.host);
  const holdsAnother = (one: ScopeSurface): boolean =>
    own.some((inner) => inner !== one && covers(one.scope.reach, inner.scope.reach));
  return own.find((one) => !holdsAnother(one)) ?? own[0];
}

/** In a file of several agents or servers, the one whose definition or item is nearest to a line. */
function surfaceNear(
  project: ProjectView,
  file: string,
  line: number,
  items: Item[],
): Surface | undefined {
  const created = project.shown.surfaces.createdIn(file);
  const distance = ({ start, end }: Range): number => {
    // Of two ranges that hold the line, the inner one is nearer.
    if (start.line <= line && line <= end.line) return -1 / (end.line - start.line + 1);
    // A prompt or a helper is written above what uses it, so all that follows is nearer.
    return start.line > line ? 1 - 1 / (start.line - line) : line - end.line;
  };
  const candidates = [
    ...created.map((surface) => ({
      range: surface.site?.range ?? FILE_START,
      holder: () => surface,
    })),
    ...items.map((item) => ({
      range: item.entry.range,
      holder: () => created.find((one) => one.rowOf(item.id)) ?? homeOf(item, project),
    })),
  ];
  return candidates.sort((a, b) => distance(a.range) - distance(b.range))[0]?.holder();
}

/** The surface that a file adds to, or else the scope that it lies in. */
function surfaceAt(project: ProjectView, file: string, line?: number): Surface | undefined {
  const items = itemsIn(project, file);
  const near = line === undefined ? undefined : surfaceNear(project, file, line, items);
  const own = near ?? surfaceOfFile(project, file, items);
  if (own && (!own.host || items.some(({ id }) => own.rowOf(id)?.load === 'always'))) return own;
  return scopeHolding(project, file) ?? scopeAround(project, file) ?? own;
}

/** What to show while a file is active: its own surface or scope, else its package's, else the largest. */
export function leadingSurface(
  project: ProjectView,
  file?: string,
  line?: number,
): Surface | undefined {
  const own = (file !== undefined && surfaceAt(project, file, line)) || previewedSurface(project);
  if (own) return own;
  const all = surfacesOf(project);
  const folder = packageAround(project, file);
  return (
    all.find(({ site }) => folder && site && isWithin(folder, site.file)) ??
    all.find((one) => !one.scope && isOwn(one)) ??
    all.find(({ scope }) => !scope) ??
    (all[0] && hostSurfaceOf(project))
  );
}

/** In a plugin's or a package's folder, a host may only send files from further up. */
function isOwn({ rows, ownGaps }: Surface): boolean {
  return ownGaps.length > 0 || rows.some(({ item }) => item.account !== 'inherited');
}

/** On the file's surface where it is on that one, so that its share and the status bar agree. */
export function placementOf(
  item: Item,
  project: ProjectView,
  ofFile: Surface | undefined,
): Placement | undefined {
  const surface = ofFile?.rowOf(item.id) ? ofFile : homeOf(item, project);
  const row = surface?.rowOf(item.id);
  return surface && row && { surface, row, pricer: pricerOf(surface, project) };
}

export function pricerOf(surface: Surface | undefined, { shown }: ProjectView): Pricer {
  return shown.pricerFor(surface?.model.id);
}

/** The package or plugin that holds a file, where the project has several. */
export function packageAround({ shown }: ProjectView, file?: string): string | undefined {
  if (file === undefined || shown.byPackage.size < 2) return undefined;
  const around = [...shown.byPackage.keys()].filter(
    (folder) => folder !== '' && isWithin(folder, file),
  );
  return around.sort((a, b) => b.length - a.length)[0];
}

/** What the project has, but no host loads and no plugin brings. */
export function unsentItems({ shown }: ProjectView): Item[] {
  const scoped = new Set(
    shown.surfaces.scopes().flatMap(({ rows }) => rows.map(({ item }) => item.id)),
  );
  return shown
    .items()
    .filter(
      (item) =>
        item.load === 'optional' &&
        !scoped.has(item.id) &&
        !item.entry.reach &&
        item.account !== 'personal' &&
        !item.entry.plugins?.length &&
        shown.surfaces.of(item).length === 0,
    );
}
