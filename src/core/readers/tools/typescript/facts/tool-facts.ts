import { mayDiffer } from '../../../../base/entries';
import type { Gap } from '../../../../base/entries';
import type { Member, ToolFact } from '../../../../tools/facts';
import { isPassed } from '../evaluate/values';
import type { Findings, Owner } from '../find/findings';
import { formatOf, givenName, latest, sdkOf, stepsOf } from '../find/found-tool';
import type { FoundTool } from '../find/found-tool';
import { textOf, writes } from '../find/tool-table';
import { placements } from './placement';
import { laterChanges, toolFact, unseenChanges } from './tool-fact';
import type { Placement } from './tool-fact';
import type { Handle } from './written';

export interface Listed {
  member: Member<Handle>;
  /** What this file may do to an imported tool, where that could not be followed. */
  gaps: Gap[];
}

/** Decides which file reports each tool that an evaluation saw, and describes this file's. */
export class ToolFacts {
  private readonly own = new Map<FoundTool, ToolFact<Handle>>();
  private readonly place: (tool: FoundTool) => Placement;

  constructor(private readonly findings: Findings) {
    const { tools } = findings;
    this.place = placements(tools, findings.run);
    for (const tool of tools) {
      const fact = this.isWholeElsewhere(tool) ? undefined : this.ownFact(tool);
      if (fact) this.own.set(tool, fact);
    }
  }

  /** In the order of the file. */
  get facts(): ToolFact<Handle>[] {
    return [...this.own.values()].sort((a, b) => a.site.start - b.site.start);
  }

  /** A tool as a member of one of this file's lists. Undefined for a template. */
  listed(tool: FoundTool): Listed | undefined {
    const own = this.own.get(tool);
    if (own) return { member: own, gaps: [] };
    const owner = this.isWholeElsewhere(tool) ? undefined : this.findings.ownerOf(tool);
    const { site } = tool.occurrences[0];
    if (!owner && (this.findings.run.isEntry(site) || typeof givenName(tool) === 'object'))
      return undefined;
    const fact = this.describe(tool);
    const theirs = owner ? factOf(owner) : fact;
    const file = owner?.findings.path ?? site.file.path;
    const member = { kind: 'imported', file, name: theirs.definition.name } as const;
    if (fact.gaps.length === 0 || theirs.gaps.length > 0)
      return { member: { ...member, fact }, gaps: [] };
    const gaps = fact.gaps.map(({ cause }) => mayDiffer(cause));
    return { member: { ...member, fact: { ...fact, definition: theirs.definition } }, gaps };
  }

  private describe(tool: FoundTool): ToolFact<Handle> {
    return toolFact(tool, this.findings, this.place(tool));
  }

  /** It is written out and registered in one other file, so there is no need to evaluate that. */
  private isWholeElsewhere(tool: FoundTool): boolean {
    const { site, receiver } = latest(tool);
    const name = givenName(tool);
    return (
      !this.findings.run.isEntry(site) &&
      receiver !== undefined &&
      tool.occurrences.every((one) => one.site.file === site.file) &&
      typeof name === 'string' &&
      writes(site, name) &&
      this.findings.isRead(site.file.path)
    );
  }

  private ownFact(tool: FoundTool): ToolFact<Handle> | undefined {
    const owner = this.findings.ownerOf(tool);
    if (owner) return this.changedFact(tool, owner);
    const name = givenName(tool);
    const isTemplate = isPassed(name) && textOf(name) === '';
    const isFilledIn = ({ findings, tool: theirs }: Owner): boolean =>
      typeof givenName(theirs) === 'string' && findings.isRead(findings.path);
    return isTemplate && this.findings.callersOf(tool).some(isFilledIn)
      ? undefined
      : this.describe(tool);
  }

  /** Another file's definition is reported here too, where this file alone changes what is sent. */
  private changedFact(tool: FoundTool, owner: Owner): ToolFact<Handle> | undefined {
    const { run, path } = this.findings;
    if (sdkOf(latest(owner.tool))) return undefined;
    const changers = laterChanges(owner.tool, owner.findings).map(({ file }) => file);
    const isOnTheWay = (file: string): boolean => stepsOf(tool).some((it) => it.file.path === file);
    const isRegistered =
      latest(tool).site !== latest(owner.tool).site && /mcp$/.test(formatOf(tool));
    const isHanded = [...tool.handedTo].some((call) => run.isEntry(call));
    if (
      (!isRegistered && !isHanded) ||
      !changers.every((file) => file === path || isOnTheWay(file))
    )
      return undefined;
    const [ours, theirs] = [this.describe(tool), factOf(owner)];
    if (ours.definition.name !== theirs.definition.name) return undefined;
    if (ours.gaps.length > (isHanded ? unseenChanges(tool, this.findings).length : 0))
      return undefined;
    const differs = theirs.gaps.length === 0 && (isHanded || !isSameDefinition(ours, theirs));
    return changers.length > 0 || differs
      ? { ...ours, supersedes: owner.findings.path }
      : undefined;
  }
}

function factOf({ findings, tool }: Owner): ToolFact<Handle> {
  const anchor = stepsOf(tool).find((step) => findings.run.isEntry(step)) ?? findings.run.entry;
  return toolFact(tool, findings, { anchor, copies: 1 });
}

/** The order of keys makes no difference worth a second lens. */
function isSameDefinition(a: ToolFact, b: ToolFact): boolean {
  const [left, right] = [JSON.stringify(a.definition), JSON.stringify(b.definition)];
  return left === right || (left.length === right.length && sorted(left) === sorted(right));
}

const sorted = (text: string): string => [...text].sort().join('');
