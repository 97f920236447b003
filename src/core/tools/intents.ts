import type { ToolDefinition, ToolEntry } from '../base/entries';
import { UserError } from '../base/errors/user-error';
import { groupBy } from '../base/maps';
import type { FileChange } from '../base/text/edits';
import type { Source } from '../base/text/source';
import { isMoved } from './catalog';
import { planDeferring, planLoading, planValidRequest } from './deferral-plan';
import type { Switched } from './deferral-plan';
import { BROKEN, deferralObstacle, searchObstacle, violationsOf } from './deferral-rules';
import type { Facts, SetFact } from './facts';
import type { Site } from '../sdks/code-value';
import { sdkWithId } from '../sdks/lookup';
import { OperationList } from './operation-list';
import { FileTools } from './requests';
import type { Tool } from './requests';
import { canonical, withCuts } from './trims/trim';
import type { Cut } from './trims/trim';

export interface Rewrite extends Cut {
  tool: ToolEntry;
  /** Where one of a group can't be written, the group is left out instead of refused. */
  group?: object;
}

/** Whether other code may read what a rewrite replaces, which is written at `site`. */
export type IsRead = (rewrite: Rewrite, site?: Site) => boolean;

/** What the user wants of one file. */
export type Intent =
  | { kind: 'defer' | 'load'; tools: ToolEntry[] }
  /** Mends all that DEFERRAL_INVALID reports. */
  | { kind: 'mend' }
  | { kind: 'rewrite'; rewrites: Rewrite[]; isRead?: IsRead }
  /** `server` is the key of a set that the file creates. */
  | { kind: 'catalog'; server: string; moved: string[]; listed: string[] }
  | { kind: 'shorten'; server: string };

export interface ToolEdit {
  changes: FileChange[];
  /** Sentences on what else the edit does, or leaves undone. */
  notes: string[];
}

interface PlannedEdit {
  plan: OperationList;
  /** Throws unless the edited file shows just the change that was asked for. */
  check?: (edited: Facts) => void;
}

export function planIntent(intent: Intent, facts: Facts, source: Source): PlannedEdit {
  if (facts.syntaxError) refuse(facts.syntaxError.site.file, BROKEN);
  const before = new FileTools(facts);
  const plan = new OperationList();
  const expected = new Map(before.tools.map((tool) => [tool, stateOf(tool)]));
  const find = finder(before, source);

  if (intent.kind === 'mend') planMending(plan, before);
  else if ('server' in intent) {
    const servers = facts.sets.filter(({ key }) => key === intent.server);
    if (servers.length === 0) refuse(source.file, 'Its server has moved. Try again.');
    if (intent.kind === 'shorten') refuse(source.file, servers[0]?.obstacleAt(['shortens']));
    for (const server of servers) plan.operations.push({ ...intent, server });
  } else if (intent.kind === 'rewrite') {
    const obstacleTo = (rewrite: Rewrite): string | undefined => {
      const { fact } = find(rewrite.tool);
      const obstacle = fact.obstacleAt(rewrite.path);
      if (obstacle || !intent.isRead?.(rewrite, fact.siteOf(rewrite.path))) return obstacle;
      return 'Other code may read that part. Edit it by hand.';
    };
    const blocked = new Set(intent.rewrites.filter(obstacleTo).map(({ group }) => group));
    for (const rewrite of intent.rewrites) {
      const { tool: entry, path, value, group } = rewrite;
      if (group && blocked.has(group)) continue;
      const tool = find(entry);
      if (!group) refuse(entry.name, obstacleTo(rewrite));
      if (value === undefined) plan.remove(tool.fact, path);
      else plan.set(tool.fact, path, value);
      expected.set(tool, withCuts(expected.get(tool) ?? stateOf(tool), [rewrite]));
    }
  } else {
    const deferred = intent.kind === 'defer';
    const tools = [...new Set(intent.tools.map(find))].filter((it) => it.deferred !== deferred);
    const switched = tools.map((tool) => checkSwitch(tool, facts));
    (deferred ? planDeferring : planLoading)(plan, switched);
    for (const tool of tools) expected.set(tool, stateOf({ ...tool, deferred }));
  }
  if (plan.operations.length === 0) return { plan };

  // A rewrite may put a new key in another place than we did.
  const textOf = intent.kind === 'rewrite' ? canonical : JSON.stringify;
  const wanted = textOf([...expected.values()]);
  const allowed = violations(before) - Number(intent.kind === 'mend');
  const check = (edited: Facts): void => {
    const after = new FileTools(edited);
    const isAsAsked = textOf(after.tools.map(stateOf)) === wanted && hasLists(edited, intent);
    if (edited.syntaxError || !isAsAsked || violations(after) > allowed)
      refuse(source.file, 'The way it is written allows no safe edit. Edit it by hand.');
  };
  return { plan, check };
}

function stateOf({ fact, deferred }: Tool): ToolDefinition & { deferred?: boolean } {
  return { ...fact.definition, deferred };
}

function hasLists({ sets }: Facts, intent: Intent): boolean {
  if (!('server' in intent)) return true;
  const servers = sets.filter(({ key }) => key === intent.server);
  const isAsAsked = ({ catalog, shortens }: SetFact): boolean =>
    intent.kind === 'shorten'
      ? shortens !== undefined
      : intent.moved.every((name) => isMoved(name, catalog)) &&
        !intent.listed.some((name) => isMoved(name, catalog));
  return servers.length > 0 && servers.every(isAsAsked);
}

function violations({ requests }: FileTools): number {
  return requests.flatMap(violationsOf).length;
}

function refuse(what: string, reason: string | undefined): void {
  if (reason) throw new UserError('cannotEdit', what, reason);
}

/** Namesakes are told apart by where they start. */
function finder({ tools }: FileTools, source: Source): (entry: ToolEntry) => Tool {
  const named = groupBy(tools, ({ fact }) => fact.definition.name);
  return ({ name, definition, range }) => {
    const candidates = named.get(definition.name) ?? [];
    const start = source.offsetAt(range.start);
    const tool = candidates.find(
      ({ fact }) => candidates.length === 1 || fact.site.start === start,
    );
    if (tool) return tool;
    throw new UserError('cannotEdit', name, `It has moved in ${source.file}. Try again.`);
  };
}

function checkSwitch(tool: Tool, facts: Facts): Switched {
  const { fact, switch: own } = tool;
  const reason = !own
    ? `${sdkWithId(tool.format).label} tools have no such switch. Use "deferred" in footprint.json.`
    : tool.deferred
      ? fact.obstacleAt(own.path)
      : deferralObstacle(tool, own, facts);
  refuse(fact.definition.name, reason);
  return tool as Switched;
}

function planMending(plan: OperationList, { requests }: FileTools): void {
  const lists = new Set<unknown>();
  for (const { request, switch: own, target, path } of requests.flatMap(violationsOf)) {
    const name = request.set?.name ?? 'The list';
    refuse(name, searchObstacle(request, own));
    if (path !== own.path || request.searches.length > 0) refuse(name, target.obstacleAt(path));
    if (lists.size < lists.add(request.list).size) planValidRequest(plan, request, own);
  }
}
