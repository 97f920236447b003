import { mayDefineTools } from '../evaluate/calls';
import { Module } from '../evaluate/modules';
import type { Unreached } from '../evaluate/run';
import { leastOf } from '../evaluate/values';
import type { Value } from '../evaluate/values';
import { hasSignOfTool } from '../signs';
import type { Syntax } from '../syntax';
import type { Workspace } from '../workspace';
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

/** The entry file's tools. One that another file shows when read by itself belongs to that file. */
export function ownTools(collector: Collector): Tool[] {
  const { run } = collector;
  const readings = new Map<string, Map<Syntax, Tool[]>>();
  const shownBy = (path: string): Map<Syntax, Tool[]> => {
    let shown = readings.get(path);
    if (shown) return shown;
    readings.set(path, (shown = new Map()));
    if (!hasSignOfTool(run.workspace.text(path) ?? '', path)) return shown;
    const other = collect(path, run.workspace);
    for (const tool of definite(other).filter((found) =>
      stepsOf(found).some((step) => other.run.isEntry(step)),
    )) {
      const { site } = tool.sightings[0];
      shown.set(site, [...(shown.get(site) ?? []), tool]);
    }
    return shown;
  };
  return definite(collector).filter((tool) => {
    if (!stepsOf(tool).some((step) => run.isEntry(step))) return false;
    const [first] = tool.sightings;
    if (run.isEntry(first.site)) return true;
    const name = first.parts().name;
    const isSame = (other: Tool): boolean => {
      const theirs = other.sightings[0].parts();
      if (typeof theirs.name === 'string') return theirs.name === name;
      return (
        leastOf(theirs.description) === leastOf(first.parts().description) ||
        (Boolean(leastOf(theirs.name)) && leastOf(theirs.name) === leastOf(name))
      );
    };
    // Only files that are deeper in the chain of calls have a claim, so two files never both yield.
    const steps = [...first.trail, first.site];
    const deeper = steps.slice(steps.findLastIndex((step) => run.isEntry(step)) + 1);
    return !deeper.some((step) => shownBy(step.file.path).get(first.site)?.some(isSame));
  });
}

/** Every place that has a part in a tool: for each sighting, from the inside out. */
export function stepsOf(tool: Tool): Syntax[] {
  return tool.sightings.flatMap(({ site, trail }) => [site, ...trail.toReversed()]);
}
