import type { InstructionsEntry } from '../../base/entries';
import { changeOf } from '../../base/text/edits';
import { shortened } from '../../base/text/format';
import type { Source } from '../../base/text/source';
import { HOSTS } from '../../hosts/hosts';
import type { HostId } from '../../hosts/hosts';
import { instructionsOf } from '../../hosts/locations';
import type { Item } from '../../ledger/item';
import type { ProjectView } from '../../project/view';
import { frontmatterOf, itemsOf } from '../../readers/markdown/frontmatter';
import { withScope } from '../../readers/markdown/frontmatter-edit';
import { holds } from '../../readers/markdown/instructions-load';
import { isFixed, movablePart } from '../../readers/markdown/movable-part';
import { passagesOf } from '../../readers/markdown/passages';
import { sectionsOf } from '../../readers/markdown/sections';
import type { Section } from '../../readers/markdown/sections';
import { firstLinesOf, shownLines } from '../instructions/glance';
import { splitGlobs } from '../instructions/globs';
import { isForAgentsAlone, sendsInstructions, sourceToEdit } from '../instructions/movable';
import { WORTH_MOVING } from '../instructions/movable';
import { moveOf, sectionToScope } from '../instructions/move';
import { plainScopeOf } from '../instructions/scope';
import type { Proposal, Proposer } from './proposal';

/** In characters. A shorter section weighs little more than the line that is left in its place. */
const WORTH_SCOPING = 300;
const EVERY_FILE = /^[*/]*$/;

/** Rules and sections that are about some files load only with those. */
export const scopeSteps: Proposer = ({ rows, host }, project) => {
  if (!host) return [];
  const items = rows
    .filter(sendsInstructions)
    .sort((a, b) => b.tokens - a.tokens)
    .map(({ item }) => item)
    .filter(isForAgentsAlone);
  const rules = items.flatMap((item) => ruleStep(item, host, project) ?? []);
  const rest = items.filter(({ id }) => !rules.some(({ subjects }) => subjects.includes(id)));
  const isScoped = ({ id }: Proposal): boolean => id.startsWith('scope:');
  return [
    ...rules.filter(isScoped),
    ...rest.flatMap((item) => sectionSteps(item, host, project)),
    ...rules.filter((one) => !isScoped(one)),
  ];
};

/** A whole rule loads by its globs, or else, where its host can, by its description. */
function ruleStep(
  item: Item<InstructionsEntry>,
  host: HostId,
  project: ProjectView,
): Proposal | undefined {
  const source = sourceToEdit(item, project);
  const { rules } = instructionsOf(HOSTS[host], project.files);
  const rule = rules.find((one) => holds(one, item.entry.file));
  const title = passagesOf(source)[0];
  if (!rule || !title || isFixed(source, title)) return undefined;
  const declared = declaredGlobs(source);
  const plain = plainScopeOf(title.level ? title.words : '', item.entry.text, project.files);
  const globs = declared.length > 0 ? declared : plain ? [plain] : [];
  const description = frontmatterOf(source)?.fields.get('description')?.text;
  const canBeAskedFor =
    rule.scope === 'alwaysApply' && description && item.entry.text.length >= WORTH_MOVING;
  if (globs.length === 0 && !canBeAskedFor) return undefined;
  const when = globs.length > 0 ? `for ${globs.join(', ')}` : 'when the model asks for it';
  return {
    id: `${globs.length > 0 ? 'scope' : 'on-request'}:${item.placed.realFile}`,
    effect: 'drops',
    subjects: [item.id],
    firstLines: shownLines([description ?? title.words]),
    title: () => `Load ${item.placed.realFile} only ${when}`,
    edit(now) {
      const current = sourceToEdit(item, now);
      return { changes: changeOf(current.file, current.text, withScope(current, rule, globs)) };
    },
  };
}

/** Under any host's key, since rules are often copied from one host's folder to another's. */
function declaredGlobs(source: Source): string[] {
  const fields = frontmatterOf(source)?.fields;
  const lists = ['globs', 'paths', 'applyTo'].map((key) => {
    const field = fields?.get(key);
    return field?.list ? itemsOf(field) : splitGlobs(field?.text?.replace(/^\[|\]$/g, '') ?? '');
  });
  return (
    lists.find((globs) => globs.length > 0 && !globs.some((one) => EVERY_FILE.test(one))) ?? []
  );
}

/** The outermost sections that are about some files. */
function sectionSteps(item: Item, host: HostId, project: ProjectView): Proposal[] {
  const source = sourceToEdit(item, project);
  const stepsFor = (section: Section): Proposal | Proposal[] => {
    const part = movablePart(source, section);
    const isWorthIt = part && part.text.length >= WORTH_SCOPING;
    const glob = isWorthIt && plainScopeOf(part.title, part.text, project.files);
    if (!glob) return section.subsections.flatMap(stepsFor);
    const file = item.placed.realFile;
    return {
      id: `scope:${file}#${part.key}`,
      effect: 'drops',
      subjects: [item.id],
      site: { file: item.entry.file, range: part.range },
      firstLines: firstLinesOf(part),
      title: () => `Load "${shortened(part.title, 60)}" of ${file} only for ${glob}`,
      edit: (now, [current = item]) => sectionToScope(moveOf(current, part.key, host, now), glob),
    };
  };
  return sectionsOf(source, host).flatMap(stepsFor);
}
