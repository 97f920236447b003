import { diagnose } from '../../src/core/rules/diagnose';
import { projectOf } from '../support/project';

export const on = (host, files, options = {}) =>
  projectOf({ 'footprint.json': { host }, ...files }, options);

export const surfaceOf = (project, id = `host:${project.config.host}`) =>
  project.ledger.surfaces.withId(id);

const sending = (rows) => rows.filter(({ tokens }) => tokens > 0);

/** The files that put something on a surface on every turn. */
export const sentFiles = (project, id = undefined) =>
  [...new Set(sending(surfaceOf(project, id).rows).map(({ item }) => item.entry.file))].sort();

export const ownNames = (project) =>
  sending(surfaceOf(project).personal)
    .map(({ name }) => name)
    .sort();

export const entryIn = (project, file) =>
  project.ledger.items().find(({ entry }) => entry.file === file)?.entry;

export const codesOf = (project) => diagnose(project).map(({ code }) => code);

/** The floor without what the host puts around its items. */
export const itemTokens = (project) =>
  surfaceOf(project).rows.reduce((sum, { tokens }) => sum + tokens, 0);
