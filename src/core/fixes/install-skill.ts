import { UserError } from '../base/errors/user-error';
import { isPersonal } from '../base/files';
import type { Fix } from '../base/problem';
import { changeOf } from '../base/text/edits';
import { TITLES } from '../base/titles';
import { HOSTS } from '../hosts/hosts';
import type { HostId } from '../hosts/hosts';
import { foldersOf } from '../hosts/locations';
import type { ProjectView } from '../project/view';

const SKILL = 'lower-floor/SKILL.md';

/** Puts the skill that lowers a floor where a host finds it. One that is there is never replaced. */
export function installSkillFix(project: ProjectView, host: HostId = project.config.host): Fix {
  const { files, context } = project;
  const { title, skill } = HOSTS[host];
  const folders = foldersOf(skill, files).filter((folder) => !isPersonal(folder));
  const installed = folders
    .map((folder) => `${folder}/${SKILL}`)
    .find((file) => files.exists(file));
  if (installed) throw new UserError('skillInstalled', installed);
  const folder = folders.find((one) => files.exists(one)) ?? folders[0];
  if (!folder) throw new UserError('cannotEdit', SKILL, `${title} reads no skills here.`);
  const text = new TextDecoder().decode(context.readAsset(`skills/${SKILL}`));
  return {
    title: TITLES.installSkill,
    changes: changeOf(`${folder}/${SKILL}`, '', text),
    notes: [`Now ask ${title} to "lower the floor by 40%".`],
  };
}
