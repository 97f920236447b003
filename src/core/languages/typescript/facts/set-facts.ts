import { lowerBound, mayDiffer } from '../../../base/entries';
import type { Gap } from '../../../base/entries';
import { increase } from '../../../base/maps';
import type { SetFact } from '../../../tools/facts';
import { classify } from '../../../tools/formats';
import { BODY, keysOf } from '../../../sdks/body';
import { decode } from '../../../sdks/decode/decode';
import { sentAs } from '../../../tools/groups';
import { member } from '../evaluate/members';
import { leastOf, List } from '../evaluate/values';
import { standsForList } from '../find/findings';
import type { Findings } from '../find/findings';
import type { FoundSet } from '../find/set-table';
import { calleeName } from '../syntax';
import type { Syntax } from '../syntax';
import { optionsOf } from './code-value';
import type { Lists, ToolList } from './lists';
import { catalogOf, obstacleOnServer, shortenerGaps } from './catalog';
import { countUses } from './placement';
import { isWorthShowing, ownerOfAgent, toolsOption, withoutRepeats } from './set-content';
import { nameOfSet } from './set-names';
import { causeOf, distinct, fieldsOf, siteAt, siteOf } from './written';
import type { Handle } from './written';

type Fact = SetFact<Handle>;

const DECLARE = 'To count one configuration, declare a surface in footprint.json';

/** Describes the servers, agents and requests that a file creates or adds to. */
export function setFacts(findings: Findings, lists: Lists): Fact[] {
  const { collector, run, path } = findings;
  const stepsOf = ({ node, trail }: FoundSet): Syntax[] =>
    [node, ...trail.toReversed()].filter((step) => run.isEntry(step));
  const sets = withoutRepeats(collector.sets.all, findings);
  const uses = countUses(sets.map(stepsOf));
  const facts = sets
    .map((set) => {
      const steps = stepsOf(set);
      const own = set.isServer ? undefined : steps.find((it) => uses.get(it) === 1);
      return { set, anchor: own ?? steps[0] };
    })
    .sort((a, b) => (a.anchor?.start ?? 0) - (b.anchor?.start ?? 0))
    .flatMap(({ set, anchor }) => setFact(set, anchor, lists) ?? []);
  // Servers of one name in a file are one server. Agents of one name are not.
  const taken = new Map<string, number>();
  for (const agent of facts.filter(({ kind, site }) => kind === 'agent' && site.file === path)) {
    increase(taken, agent.key, 1);
    if (taken.get(agent.key) !== 1) agent.key += ` ${taken.get(agent.key)}`;
  }
  return facts;
}

/** `step` is the code of this file that leads to the set, where there is any. */
function setFact(set: FoundSet, step: Syntax | undefined, lists: Lists): Fact | undefined {
  const { api, options, node, catalog, isServer } = set;
  const { findings } = lists;
  const { run, path } = findings;
  const owner = isServer ? node.file.path : (ownerOfAgent(set, findings) ?? path);
  // Where another file reports it, this one may only add tools.
  const isOwn = step !== undefined && owner === path;
  const isShown = (): boolean =>
    isOwn
      ? isWorthShowing(set, findings)
      : owner === node.file.path && isChangedHere(set, findings);
  const list = isServer || isShown() ? toolsOf(set, lists) : undefined;
  if (!list || (!isOwn && list.members.length === 0)) return undefined;

  const anchor = isOwn ? step : node;
  const { call } = api;
  const decoded = isOwn ? decode(call, optionsOf(set, run, anchor), 'typescript') : undefined;
  const { parts = [], groups = [], gaps = [], model, unstable } = decoded ?? {};
  const grouped = groups.flatMap(({ tools, send }) =>
    sentAs(lists.of(tools?.raw, node).members, send),
  );
  const tools = grouped.length > 0 ? { ...list, members: [...list.members, ...grouped] } : list;
  const first = tools.members.find((one) => one.kind === 'tool');
  const handle = { node, holder: options, catalog };
  const partKeys = [call.handoffs?.option, ...[call.tools, call.prompts].flatMap(keysOf)];
  return {
    kind: isServer ? 'server' : 'agent',
    key: keyOf(set, anchor, findings),
    name: nameOfSet(set, anchor, findings),
    sdk: call === BODY && first ? classify(first.evidence) : api.sdk.id,
    handle,
    site: siteOf(anchor),
    fields: fieldsOf(options, partKeys),
    tools,
    parts,
    model,
    unstable,
    // A server's other options say how it runs, and not what it lists.
    gaps: distinct([...gapsOf(set, list, findings), ...(isServer ? [] : gaps)]),
    siteOf: (at) => siteAt(handle, at, run),
    catalog: catalogOf(set, run).fact,
    shortens: set.shortener ? 'zod' : undefined,
    obstacleAt: ([key]) => obstacleOnServer(key, set, run),
  };
}

function isChangedHere({ options }: FoundSet, { collector, run }: Findings): boolean {
  const tools = leastOf(options.own('tools'));
  const held = tools instanceof List ? collector.tools.among(tools.items) : [];
  return held.some(({ occurrences }) => occurrences.some(({ site }) => run.isEntry(site)));
}

/** A caller may know the name, and the file that creates it may not, so that file's name counts. */
function keyOf(set: FoundSet, anchor: Syntax, findings: Findings): string {
  const { path } = anchor.file;
  const theirs = path === findings.path || set.trail.length === 0 ? undefined : findings.of(path);
  const twin = theirs?.collector.sets.all.find(({ node }) => node === set.node);
  return `${path}#${nameOfSet(twin ?? set, anchor, findings)}`;
}

function toolsOf(set: FoundSet, lists: Lists): ToolList {
  const { node, options, registered, listed } = set;
  const given = toolsOption(set, lists.findings.run);
  if (!set.isServer) return lists.of(given, options.written.get('tools') ?? node);
  if (listed !== undefined) return lists.of(member(listed, 'tools', node), node, false);
  return given === undefined ? lists.ofTools(registered, node) : lists.of(given, node, false);
}

function gapsOf(set: FoundSet, tools: ToolList, { run }: Findings): Gap[] {
  const unknown = [...set.registered].filter(standsForList).map((it) => it.occurrences[0].site);
  const [filter] = [...set.filters, ...tools.conditions, ...unknown];
  const chosen = filter && `its code chooses its tools by ${causeOf(filter, run)}`;
  const gaps = chosen ? [mayDiffer(set.isServer ? `${chosen}. ${DECLARE}` : chosen)] : [];
  const added = [...set.handedTo].map((call) =>
    lowerBound(`the tools that ${calleeName(call) || 'a call'}(…) may add`),
  );
  return [...gaps, ...added, ...tools.gaps, ...catalogOf(set, run).gaps, ...shortenerGaps(set)];
}
