import type { Entry, InstructionsEntry, StartHook } from '../../base/entries';
import { isPersonal } from '../../base/files';
import { isOutside } from '../../base/paths';
import { compareText } from '../../base/text/format';
import { followTexts } from '../../languages/measured/sent/follow';
import { joinedText } from '../../languages/measured/sent/read-agents';
import { formatSaved, HOOKS } from '../../languages/measured/sent/saved';
import type { SavedHook } from '../../languages/measured/sent/saved';
import { Tracer } from '../../languages/measured/sent/tracer';
import type { ProjectView } from '../../project/view';
import { repositoryFiles } from './repository';

export type HookEntry = InstructionsEntry & { startHook: StartHook };

/** Those of the project and of its plugins whose output only a run tells. Never a user's own. */
export function startHooksOf({ readings }: ProjectView): HookEntry[] {
  const isShared = (entry: Entry): entry is HookEntry =>
    entry.kind === 'instructions' &&
    !!entry.startHook &&
    !entry.personal &&
    !isPersonal(entry.file) &&
    !isOutside(entry.file);
  const hooks = [...readings.files.values()].flatMap(({ counted, entries }) =>
    counted ? entries.filter(isShared) : [],
  );
  const byPlace = new Map(hooks.map((hook) => [`${hook.file} ${hook.digests?.[0]}`, hook]));
  return [...byPlace].sort(([a], [b]) => compareText(a, b)).map(([, hook]) => hook);
}

/** The text of the file that keeps what each hook printed. */
export async function recordHooks(
  project: ProjectView,
  printed: Map<HookEntry, string>,
  isPrivate: (file: string) => boolean,
): Promise<string> {
  const tracer = await Tracer.open(repositoryFiles(project, isPrivate), [...printed.values()]);
  const { ledger, context } = project;
  const hooks: SavedHook[] = [];
  for (const [{ file, name, digests: [digest = ''] = [] }, output] of printed) {
    const holder = ledger.surfaces.all().find((surface) => surface.rowOf(`${file}#${name}`));
    const pricer = ledger.pricerFor(holder?.model.id);
    const texts = tracer.trace(output);
    const written = joinedText(await followTexts(texts, context));
    const tokens = pricer.text(output).tokens - pricer.text(written).tokens;
    hooks.push({ file, digest, texts, tokens });
  }
  return formatSaved(HOOKS, { hooks });
}
