import { mayDefineTools } from '../evaluate/calls';
import { Module } from '../evaluate/modules';
import type { Run, Unreached } from '../evaluate/run';
import { leastOf } from '../evaluate/values';
import type { Value } from '../evaluate/values';
import { hasSignOfTool } from '../signs';
import type { Syntax } from '../syntax';
import type { Workspace } from '../workspace';
import { laterChanges } from './registrars';
import type { Parts } from './shapes';
import { Collector, latest } from './sightings';
import type { Tool } from './sightings';

/** A call of a helper with a name, and a description or an object after it. */
const NAMED_CALL = /\(\s{0,40}(?:[\w.]{1,40},\s{0,40})?["'][\w.-]{1,128}["'],\s{0,40}["'`{]/;
const MAY_REGISTER = /description|\bagent\s{0,4}\(/i;

/** Evaluates a file from the top, then every function and branch of it that may hold a tool. */
export function collect(path: string, workspace: Workspace): Collector {
  const root = workspace.root(path);
  const collector = new Collector(workspace, root);
  const { run } = collector;
  new Module(root, run).start();
  const helpers = new Set<string>();
  const isWorthEntering = ({ node }: Unreached): boolean => {
    if (run.reached.has(node)) return false;
    if (mayDefineTools(node)) return true;
    if (collector.handlers.has(node)) return false;
    const { text } = node;
    const called = text.match(/(?<![\w$])[\w$]+(?=[(),])/g) ?? [];
    return (
      MAY_REGISTER.test(text) || NAMED_CALL.test(text) || called.some((name) => helpers.has(name))
    );
  };
  while (run.unreached.length > 0) {
    // A helper goes after its callers, which know its arguments.
    const waiting = run.unreached.splice(0).reverse();
    for (const { node } of waiting.filter((code) => mayDefineTools(code.node))) {
      helpers.add((node.field('name') ?? node.parent?.field('name'))?.text ?? '');
    }
    for (const code of waiting.sort(
      (a, b) => Number(isExported(b.node)) - Number(isExported(a.node)),
    )) {
      if (!isWorthEntering(code)) continue;
      const enter = (): void => run.under(undefined, code.enter);
      if (mayDefineTools(code.node)) enter();
      else run.briefly(code.node, enter);
      run.reached.add(code.node);
    }
  }
  return collector;
}

function isExported({ parent }: Syntax): boolean {
  return [parent, parent?.parent?.parent].some((node) => node?.type === 'export_statement');
}

/** The name that a tool is given, or undefined where only the place that it is kept names it. */
export function givenName(tool: Tool): Value {
  return tool.sightings
    .map((sighting) => sighting.parts().name)
    .findLast((name) => name !== undefined);
}

/** The tools that are more than a template which other code fills in. */
function definite({ tools }: Collector): Tool[] {
  const isFilled = (tool: Tool): boolean => {
    const name = givenName(tool);
    const { description } = latest(tool).parts();
    if (name === undefined)
      return (
        Boolean(leastOf(description)) && (typeof description === 'string' || tool.labels.length > 0)
      );
    const hasDescription = typeof description === 'string' && description !== '';
    return (
      typeof name === 'string' || hasDescription || Boolean(leastOf(name) && leastOf(description))
    );
  };
  const found = tools.filter((tool) => !tool.tentative && isFilled(tool));
  const isNamed = (tool: Tool): boolean =>
    typeof (givenName(tool) ?? tool.labels[0]?.name) === 'string';
  const namedSites = new Set(found.filter(isNamed).map((tool) => tool.sightings[0].site));
  return found.filter((tool) => isNamed(tool) || !namedSites.has(tool.sightings[0].site));
}

/** A tool as another file shows it when read by itself. */
interface Claim {
  tool: Tool;
  run: Run;
}

/**
 * The entry file's tools. One that another file shows belongs to that file, unless it is partial
 * there for what this file alone does to it. It is then `adopted`: counted here, if read in full.
 */
export function ownTools(collector: Collector): { tools: Tool[]; adopted: Set<Tool> } {
  const { run } = collector;
  const readings = new Map<string, Map<Syntax, Claim[]>>();
  const claimsOf = (path: string): Map<Syntax, Claim[]> => {
    const claims = readings.get(path) ?? readClaims(path, run.workspace);
    readings.set(path, claims);
    return claims;
  };
  const adopted = new Set<Tool>();
  const tools = seenInEntry(collector).filter((tool) => {
    const [first] = tool.sightings;
    if (run.isEntry(first.site)) return true;
    // Only files that are deeper in the chain of calls have a claim, so two files never both yield.
    const steps = [...first.trail, first.site];
    for (const step of steps.slice(steps.findLastIndex((one) => run.isEntry(one)) + 1)) {
      const claim = claimsOf(step.file.path)
        .get(first.site)
        ?.find((other) => isSame(first.parts(), other.tool.sightings[0].parts()));
      if (!claim) continue;
      const [change, ...others] = run.isEntry(latest(tool).site)
        ? laterChanges(latest(claim.tool), claim.run)
        : [];
      if (change?.file === run.entry.file.path && others.length === 0) adopted.add(tool);
      return adopted.has(tool);
    }
    return true;
  });
  return { tools, adopted };
}

function seenInEntry(collector: Collector): Tool[] {
  return definite(collector).filter((tool) =>
    stepsOf(tool).some((step) => collector.run.isEntry(step)),
  );
}

/** By the place where each is first seen. */
function readClaims(path: string, workspace: Workspace): Map<Syntax, Claim[]> {
  const claims = new Map<Syntax, Claim[]>();
  if (!hasSignOfTool(workspace.text(path) ?? '', path)) return claims;
  const other = collect(path, workspace);
  for (const tool of seenInEntry(other)) {
    const { site } = tool.sightings[0];
    claims.set(site, [...(claims.get(site) ?? []), { tool, run: other.run }]);
  }
  return claims;
}

function isSame(ours: Parts, theirs: Parts): boolean {
  if (typeof theirs.name === 'string') return theirs.name === ours.name;
  return (
    leastOf(theirs.description) === leastOf(ours.description) ||
    (Boolean(leastOf(theirs.name)) && leastOf(theirs.name) === leastOf(ours.name))
  );
}

/** Every place that has a part in a tool: for each sighting, from the inside out. */
export function stepsOf(tool: Tool): Syntax[] {
  return tool.sightings.flatMap(({ site, trail }) => [site, ...trail.toReversed()]);
}
