import { parse } from 'jsonc-parser';
import { CONFIG_FILE } from '../config/config';
import { isListed } from '../base/entries';
import type { ToolEntry } from '../base/entries';
import { UserError } from '../base/errors/user-error';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import { MultiMap } from '../base/multi-map';
import { canDefer, deferralSaving, isCold, manualSaving } from '../ledger/savings';
import type { Saving } from '../ledger/savings';
import type { ProjectView } from '../project/view';
import { setManualOnly } from '../readers/markdown/frontmatter-edit';
import type { Fix } from '../base/problem';
import { readersOf } from '../readers/readers';
import type { FileChange } from '../base/text/edits';
import { whole } from '../base/text/format';
import { withJsonValue } from '../syntax/json-edit';
import { editConfig } from './edit-config';

export function canBeManual({ entry, load }: Item): boolean {
  return isListed(entry) && entry.canBeManual && load === 'always';
}

export function canLoad(item: Item): item is Item<ToolEntry> {
  if (!isTool(item) || item.load !== 'deferred' || item.account !== 'tools') return false;
  return item.entry.load === 'always' || item.entry.origin !== 'snapshot';
}

/** Completes a title with what the floor does. */
export function effectOf(net: number, search = 0): string {
  if (net < 0)
    return `costs ${whole(-net)} more tokens a turn, as the search tool takes ${whole(search)}`;
  const afterSearch = search > 0 ? ` after the search tool's ${whole(search)}` : '';
  return `saves ${whole(net)} tokens a turn${afterSearch}`;
}

export function savingOf(items: Item[], project: ProjectView, ledger = project.ledger): Saving {
  const tools = items.filter(isTool);
  // An open file that is off the floor may have a search tool that the ledger doesn't know.
  const present = tools.flatMap(
    ({ placed }) => project.readings.files.get(placed.owner)?.searchTools ?? [],
  );
  const { net, search } = deferralSaving(tools, ledger, [...new Set(present)]);
  const skills = items.filter((item) => !isTool(item));
  return { net: net + manualSaving(skills, ledger), search };
}

/** A snapshot is generated, so an edit to it would not last. */
function hasNoSwitch({ entry }: Item<ToolEntry>): boolean {
  return !entry.deferSwitch || entry.origin === 'snapshot';
}

export function caveatsOf(items: Item[]): string[] {
  const recorded = `only records in ${CONFIG_FILE} that your own runtime defers it`;
  const caveat = (tool: Item<ToolEntry>): string | never[] =>
    hasNoSwitch(tool) ? recorded : (tool.entry.deferSwitch?.caveat ?? []);
  return [...new Set(items.filter(isTool).flatMap(caveat))];
}

/** Defers tools and makes skills manual-only, as one edit. */
export async function deferFix(project: ProjectView, items: Item[], verb?: string): Promise<Fix> {
  for (const item of items) refuseUnlessDeferrable(item);
  const tools = items.filter(isTool);
  const declared = tools.filter(hasNoSwitch);
  const changes = [
    ...(await switchTools(
      project,
      tools.filter((tool) => !hasNoSwitch(tool)),
      true,
    )),
    ...declare(project, declared),
    ...items.filter(canBeManual).map(({ entry: { file } }) => ({
      file,
      edits: setManualOnly(project.source(file), true),
    })),
  ];
  const { net, search } = savingOf(items, project);
  const [only] = items;
  verb ??= tools.length > 0 ? 'Defer this tool' : `Make this ${only?.entry.kind} manual-only`;
  return { title: `${verb} (${[effectOf(net, search), ...caveatsOf(items)].join('; ')})`, changes };
}

export function coldTools(project: ProjectView): Item<ToolEntry>[] {
  return project.ledger
    .items()
    .filter(canDefer)
    .filter((tool) => isCold(tool, project));
}

/** A configured server's cold tools are marked too, but --cold leaves them to their server. */
export function nothingCold(project: ProjectView): UserError {
  const cold = project.ledger
    .items()
    .filter((item) => item.account === 'servers' && isCold(item, project));
  const servers = new Set(cold.flatMap((item) => (isTool(item) && item.entry.server) || []));
  return servers.size > 0
    ? new UserError('coldInServers', [...servers])
    : new UserError('noColdTools');
}

export function deferColdFix(project: ProjectView): Promise<Fix> {
  const cold = coldTools(project);
  if (cold.length === 0) throw nothingCold(project);
  return deferFix(project, cold, `Defer all cold tools: ${whole(cold.length)}`);
}

export async function loadFix(
  project: ProjectView,
  items: Item[],
  title = 'Load this tool always',
): Promise<Fix> {
  const refused = items.find((item) => !canLoad(item));
  if (refused)
    throw new UserError('cannotEdit', refused.id, 'it is not a tool that this project defers.');
  const tools = items.filter(isTool);
  const names = new Set(tools.flatMap(({ id, entry }) => [id, entry.name]));
  const listed = [...project.config.deferred].some((name) => names.has(name));
  const changes = [
    ...(await switchTools(
      project,
      tools.filter(({ entry }) => entry.load === 'deferred'),
      false,
    )),
    ...(listed ? editConfig(project, (text) => withoutDeferred(text, names)) : []),
  ];
  return { title, changes };
}

function refuseUnlessDeferrable(item: Item): void {
  const { entry, id, load, account } = item;
  if (canDefer(item) || canBeManual(item)) return;
  const reason =
    load !== 'always'
      ? `it is ${load} already.`
      : entry.kind !== 'tool'
        ? 'only tools can be deferred, and only skills and commands made manual-only.'
        : account === 'servers'
          ? "it belongs to a configured server, which the host's MCP config switches as a whole."
          : (entry.deferSwitch?.blocked ?? 'it is a personal file.');
  throw new UserError('cannotEdit', id, reason);
}

async function switchTools(
  project: ProjectView,
  tools: Item<ToolEntry>[],
  deferred: boolean,
): Promise<FileChange[]> {
  const byOwner = new MultiMap<Item<ToolEntry>>();
  for (const tool of tools) byOwner.add(tool.placed.owner, tool);
  const changes: FileChange[] = [];
  for (const owner of byOwner.keys()) {
    const entries = [...byOwner.get(owner)].map(({ entry }) => entry);
    const editor = readersOf(owner).find((candidate) => candidate.editTools);
    if (editor?.editTools) {
      const intent = { kind: deferred ? 'defer' : 'load', tools: entries } as const;
      changes.push(
        ...(await editor.editTools(project.source(owner), intent, project.context)).changes,
      );
      continue;
    }
    const reader = readersOf(owner).find((candidate) => candidate.setDeferred);
    if (!reader?.setDeferred) throw new UserError('cannotEdit', owner, 'its format has no switch.');
    changes.push(
      ...(await reader.setDeferred(project.source(owner), entries, deferred, project.context)),
    );
  }
  return changes;
}

function declare(project: ProjectView, tools: Item[]): FileChange[] {
  if (tools.length === 0) return [];
  const reference = (tool: Item): string =>
    project.ledger.find(tool.entry.name).every((other) => other === tool)
      ? tool.entry.name
      : tool.id;
  return editConfig(project, (text) =>
    tools.reduce((next, tool) => withJsonValue(next, ['deferred', -1], reference(tool)), text),
  );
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
