import { isWithin } from '../../base/paths';
import type { Silence } from '../../base/sets';
import type { Surface } from '../surface';

/** A package that only depends on an SDK gives way to what was found in it, or measured. */
export function withoutExplainedSilence(all: Surface[]): Surface[] {
  const found = all.filter(
    ({ silent, kind }) => !silent && /^(agent|server|extension|library)$/.test(kind),
  );
  return all.filter((one) => !one.silent || !isExplained(one, one.silent, found));
}

function isExplained({ kind, name }: Surface, silence: Silence, found: Surface[]): boolean {
  const isInside = (one: Surface): boolean => liesIn(one, (file) => isWithin(silence.folder, file));
  const captures = found.filter((one) => one.captured && one.kind === kind);
  if (captures.some((one) => kind === 'server' || one.name === name || isInside(one))) return true;
  const agents = found.filter((one) => one.kind === 'agent');
  const isSent = (files: string[]): boolean =>
    agents.some((one) => liesIn(one, (file) => files.includes(file)));
  // Tools alone don't say where a system prompt goes.
  const explains = (one: Surface): boolean => one.kind !== 'library' || !silence.namesPrompt;
  return found.some((one) => explains(one) && isInside(one)) && silence.messages.every(isSent);
}

function liesIn({ site, rows }: Surface, accepts: (file: string) => boolean): boolean {
  if (site && accepts(site.file)) return true;
  return rows.some(({ item: { entry } }) => entry.kind !== 'skill' && accepts(entry.file));
}
