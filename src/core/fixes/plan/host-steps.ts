import { UserError } from '../../base/errors/user-error';
import { plural, whole } from '../../base/text/format';
import { builtInOf, featureOf } from '../../hosts/built-in';
import type { BuiltIn } from '../../hosts/built-in';
import { HOSTS } from '../../hosts/hosts';
import type { HostId } from '../../hosts/hosts';
import type { Setting } from '../../hosts/mcp-facts';
import { settingChanges } from '../../hosts/setting-changes';
import { oneOrMany, settingIn } from '../../hosts/settings';
import { tableIdOf } from '../../pricing/models';
import type { ProjectView } from '../../project/view';
import { hostFeature, observe } from '../../usage/usage';
import type { Proposal, Proposer } from './proposal';

/** Settings that take away some of a host's own prompt and tools. What the logs show unused is first. */
export const hostSteps: Proposer = ({ kind, host, model, title, builtIn }, project) => {
  if (!host || kind !== 'host') return [];
  const ownPart = ({ files }: ProjectView): BuiltIn =>
    builtInOf(HOSTS[host], tableIdOf((builtIn?.model ?? model).id), files);
  // Nothing was measured with this model, so nothing can be promised.
  if (ownPart(project).gaps.some(({ effect }) => effect === 'lower-bound')) return [];
  return (HOSTS[host].builtIn?.changes ?? [])
    .flatMap(({ when, offer }) => {
      const features = when.map(featureOf);
      return offer ? { ...offer, features, use: useOf(features, host, project) } : [];
    })
    .sort((a, b) => Math.sign(a.use?.calls ?? 0) - Math.sign(b.use?.calls ?? 0))
    .map(({ features, settings, givesUp, use }): Proposal => {
      const used = use?.calls ? `Used ${plural(use.calls, 'time')}` : 'Never used';
      return {
        id: `setting:${features[0]}`,
        effect: 'drops',
        subjects: [],
        firstLines: [givesUp, ...(use ? [`${used} in ${whole(use.turns)} logged turns.`] : [])],
        title: () => `Set ${settings.map(asWords).join(' and ')} for ${title}`,
        edit(now) {
          const missing = settings.flatMap((one) => stillToMake(one, now));
          return { changes: settingChanges(now.files, missing), notes: [givesUp] };
        },
        savesBeyondFloor: (before, after) =>
          (ownPart(before).tokens ?? 0) - (ownPart(after).tokens ?? 0),
      };
    });
};

function asWords({ path, value }: Setting): string {
  const key = path.filter((step) => step !== -1).join('.');
  return `${key}: ${path.at(-1) === -1 ? `[${String(value)}]` : String(value)}`;
}

/** In the project's `.jsonc` file where it has that one, and with no entry twice in a list. */
function stillToMake(setting: Setting, { files }: ProjectView): Setting[] {
  const { path, value } = setting;
  const file = [setting.file, `${setting.file}c`].find((one) => files.exists(one)) ?? setting.file;
  const own = { ...setting, file };
  const parent = settingIn(files, file, ...path.slice(0, -1));
  // opencode takes one word for all tools' permissions, which means the same under "*".
  if (typeof parent === 'string' && path[0] === 'permission')
    return [{ file, path: path.slice(0, -1), value: { '*': parent } }, own];
  if (parent !== undefined && typeof parent !== 'object')
    throw new UserError('cannotEdit', file, `The edit would replace its "${path[0]}".`);
  const listed = path.at(-1) === -1 ? oneOrMany(parent) : [];
  return listed.some((one) => one === value) ? [] : [own];
}

/** Undefined where the logs are too few to tell, or don't show one of the features. */
function useOf(
  features: string[],
  host: HostId,
  { settings: { usage }, config }: ProjectView,
): { calls: number; turns: number } | undefined {
  const options = { minTurns: config.usage.minTurns, unique: true };
  const rows = features.flatMap(
    (one) => (usage && observe(usage, hostFeature(host, one), options)) ?? [],
  );
  const calls = rows.reduce((sum, row) => sum + row.calls, 0);
  return rows[0] && rows.length === features.length ? { calls, turns: rows[0].turns } : undefined;
}
