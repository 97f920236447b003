import { parse } from 'jsonc-parser';
import { CONFIG_FILE } from '../config/config';
import { isListed } from '../base/entries';
import type { ToolEntry } from '../base/entries';
import { UserError } from '../base/errors/user-error';
import { frequencyOf } from '../ledger/frequency';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import { groupBy } from '../base/maps';
import { canDefer, isCold } from '../ledger/savings';
import { unknownUseText } from '../ledger/use-text';
import type { ProjectView } from '../project/view';
import { setFrontmatter } from '../readers/markdown/frontmatter-edit';
import type { Fix } from '../base/problem';
import { originalOf, switchObstacle } from '../ledger/deferral';
import type { LedgerView } from '../ledger/ledger';
import { isAsWritten } from '../tools/catalog-module';
import type { ToolEdit } from '../tools/intents';
import { whole } from '../base/text/format';
import { TITLES } from '../base/titles';
import { withJsonValue } from '../syntax/json-edit';
import { isInCatalog, listAgain } from './catalog';
import { unshipModules, unusedModules } from './catalog-shipping';
import { editConfig } from './edit-config';
import { effectOfDeferring, isSentFromElsewhere, refuseUnreachable } from './deferral-effect';
import { namerOf } from './named-skills';
import { editTools, joinEdits } from './tool-edits';

const MANUAL = { 'disable-model-invocation': 'true' };
const FOR_ONE_HOST = 'Defer this tool in Claude Code only (other clients still get it)';
const FOR_THE_BOOKS = `Defer this tool in ${CONFIG_FILE} only (changes no request)`;

export function canBeManual({ entry, load }: Item): boolean {
  return isListed(entry) && entry.canBeManual && load === 'always';
}

export function canLoad(item: Item, { ledger }: ProjectView): item is Item<ToolEntry> {
  if (!isTool(item) || item.account !== 'tools') return false;
  if (item.load !== 'deferred') return isInCatalog(item, ledger);
  return item.entry.load === 'always' || item.entry.origin !== 'snapshot';
}

/** A snapshot is generated, so an edit to it would not last. */
function hasSwitch({ deferSwitch, origin }: ToolEntry): boolean {
  return deferSwitch !== undefined && origin !== 'snapshot';
}

function caveatsOf(items: Item[]): string[] {
  const recorded = `only records in ${CONFIG_FILE} that your own code defers it`;
  const caveat = ({ entry }: Item<ToolEntry>): string | never[] =>
    hasSwitch(entry) ? (entry.deferSwitch?.caveat ?? []) : recorded;
  return [...new Set(items.filter(isTool).flatMap(caveat))];
}

/** Sets the tools' own switches or lists them in the config, and makes skills manual-only. */
export async function deferFix(project: ProjectView, items: Item[], verb?: string): Promise<Fix> {
  const { ledger } = project;
  for (const item of items) {
    const reason = canBeManual(item) ? namedBy(item, project) : obstacleOf(item, ledger);
    if (reason) throw new UserError('cannotEdit', item.id, reason);
  }
  const tools = items.filter(isTool);
  const isSwitched = (tool: Item<ToolEntry>): boolean => hasSwitch(originalOf(tool, ledger));
  const { changes, notes } = await switchTools(project, tools.filter(isSwitched), 'defer');
  const declared = tools.filter((tool) => !isSwitched(tool));
  if (declared.length > 0)
    changes.push(...editConfig(project, (text) => withDeferred(text, declared, ledger)));
  for (const { entry } of items.filter(canBeManual))
    changes.push({ file: entry.file, edits: setFrontmatter(project.source(entry.file), MANUAL) });
  const [tool] = tools.map((each) => originalOf(each, ledger));
  if (!verb && tool && !tool.deferSwitch?.search)
    return { title: hasSwitch(tool) ? FOR_ONE_HOST : FOR_THE_BOOKS, changes, notes };
  verb ??= tool ? 'Defer this tool' : `Make this ${items[0]?.entry.kind} manual-only`;
  const effect = await effectOfDeferring(project, items, changes);
  return { title: `${verb} (${[effect, ...caveatsOf(items)].join('; ')})`, changes, notes };
}

export async function mendDeferralFix(project: ProjectView, file: string): Promise<Fix> {
  const title = 'Make the request valid for deferred tools';
  return { title, ...(await editTools(project, file, { kind: 'mend' })) };
}

export function coldTools(project: ProjectView): Item<ToolEntry>[] {
  const { ledger } = project;
  return ledger
    .items()
    .filter(canDefer)
    .filter((tool) => isCold(tool, project) && !switchObstacle(tool, ledger));
}

/** A configured server's cold tools are marked too, but --cold leaves them to their server. */
export function nothingCold(project: ProjectView): UserError {
  const cold = project.ledger
    .items()
    .filter((item) => item.account === 'servers' && isCold(item, project));
  const servers = new Set(cold.flatMap((item) => (isTool(item) && item.entry.server) || []));
  if (servers.size > 0) return new UserError('coldInServers', [...servers]);
  const items = project.ledger.items();
  const isKnown = items.some((item) => isTool(item) && frequencyOf(item, project).observation);
  const advice = 'Run "footprint plan" for other savings.';
  return new UserError('nothingCold', isKnown ? advice : unknownUseText(items, project));
}

export function deferColdFix(project: ProjectView): Promise<Fix> {
  const cold = coldTools(project);
  if (cold.length === 0) throw nothingCold(project);
  return deferFix(project, cold, `${TITLES.deferCold}: ${whole(cold.length)}`);
}

/** Only a caller that writes to the disk can delete: an unsaved buffer's file still has the import. */
export async function loadFix(
  project: ProjectView,
  items: Item[],
  { title = TITLES.load as string, canDelete = false } = {},
): Promise<Fix & { deletes: string[] }> {
  const refused = items.find((item) => !canLoad(item, project));
  if (refused)
    throw new UserError('cannotEdit', refused.id, 'it is not a tool that this project defers.');
  const tools = items.filter(isTool);
  const names = new Set(tools.flatMap(({ id, entry }) => [id, entry.name]));
  const listed = [...project.config.deferred].some((name) => names.has(name));
  const switched = tools.filter(({ entry }) => entry.load === 'deferred');
  const { changes, notes } = joinEdits([
    await switchTools(project, switched, 'load'),
    await listAgain(project, tools),
  ]);
  if (switched.some((tool) => isSentFromElsewhere(tool, project.ledger)))
    refuseUnreachable(project, await project.whatIf(changes));
  if (listed) changes.push(...editConfig(project, (text) => withoutDeferred(text, names)));
  const unused = unusedModules(project, changes);
  const deletes = unused.filter((file) => canDelete && isAsWritten(project.source(file).text));
  changes.push(...unshipModules(project, deletes));
  for (const file of unused.filter((file) => !deletes.includes(file)))
    notes.push(`Nothing imports ${file} any more, so you can delete it.`);
  return { title, changes, notes, deletes };
}

function namedBy(skill: Item, project: ProjectView): string | undefined {
  const file = namerOf(skill, project);
  return file && `${file} names it, and the model can't load a skill that is manual-only.`;
}

function obstacleOf(item: Item, ledger: LedgerView): string | undefined {
  if (item.load !== 'always') return `it is ${item.load} already.`;
  if (!isTool(item))
    return 'only tools can be deferred, and only skills and commands made manual-only.';
  if (item.account === 'servers')
    return "it belongs to a configured server, and a coding agent defers all of a server's tools or none.";
  return item.account === 'tools'
    ? switchObstacle(item, ledger)
    : 'it is in your own files, outside this project.';
}

async function switchTools(
  project: ProjectView,
  tools: Item<ToolEntry>[],
  kind: 'defer' | 'load',
): Promise<ToolEdit> {
  const originals: ToolEntry[] = [];
  const edits: ToolEdit[] = [];
  for (const tool of tools) {
    const original = originalOf(tool, project.ledger);
    originals.push(original);
    if (original === tool.entry) continue;
    const note = `${tool.entry.file} is made from ${original.file}, so generate it again.`;
    if (original.load !== tool.entry.load) throw new UserError('cannotEdit', tool.id, note);
    edits.push({ changes: [], notes: [note] });
  }
  for (const [file, own] of groupBy(originals, ({ file }) => file))
    edits.push(await editTools(project, file, { kind, tools: own }));
  return joinEdits(edits);
}

function withDeferred(text: string, tools: Item[], ledger: LedgerView): string {
  const reference = (tool: Item): string =>
    ledger.find(tool.entry.name).every((other) => other === tool) ? tool.entry.name : tool.id;
  return tools.reduce((next, tool) => withJsonValue(next, ['deferred', -1], reference(tool)), text);
}

function withoutDeferred(text: string, names: Set<string>): string {
  const { deferred } = parse(text) as { deferred: string[] };
  if (deferred.every((name) => names.has(name)))
    return withJsonValue(text, ['deferred'], undefined);
  return deferred.reduceRight(
    (next, name, index) =>
      names.has(name) ? withJsonValue(next, ['deferred', index], undefined) : next,
    text,
  );
}
