import { mayDiffer } from '../base/entries';
import type { Gap } from '../base/entries';
import type { Problem } from '../base/problem';
import type { Source } from '../base/text/source';
import { INTERCEPTS, PICKS_TOOLS } from '../readers/imports';
import type { ReadContext, Reading } from '../readers/reader';
import { violationsOf } from '../tools/deferral-rules';
import { toolEntries } from '../tools/entries';
import { addExamples } from '../tools/examples';
import type { SetFact } from '../tools/facts';
import { FileTools } from '../tools/requests';
import { keepUnchanged } from '../tools/same-definitions';
import { readSets } from '../tools/sets';
import { Sites } from '../tools/sites';
import type { ReadFile } from './language';

/** What the facts of one file mean. */
export function readFacts(facts: ReadFile, source: Source, context: ReadContext): Reading {
  const members = facts.sets.flatMap((set) => set.tools.members);
  const imported = members.flatMap((member) => (member.kind === 'imported' && member.fact) || []);
  for (const tool of [...facts.tools, ...imported]) addExamples(tool);
  keepUnchanged(source.key, [...facts.tools, ...imported]);
  const file = new FileTools(facts);
  const sites = new Sites(source, context.files);
  const reading = readSets(file, toolEntries(file, sites), sites);
  for (const { catalog } of reading.sets)
    if (catalog) catalog.blocked ??= interceptorObstacle(source.file, context);
  for (const set of reading.sets.filter(({ kind }) => kind === 'server')) {
    const isEmpty = !reading.memberships.some((one) => one.set === set.key && one.definition);
    if (isEmpty && !set.gaps?.length) set.gaps = pickedByEnvironment(source.file, context);
  }
  const searches = file.requests.flatMap((request) => request.searches.map(({ kind }) => kind));
  return {
    ...reading,
    problems: [
      ...problemsOf(file, sites),
      ...facts.sets.flatMap((set) => unstableProblem(set, sites)),
      ...(facts.problems ?? []),
    ],
    searchTools: [...new Set(searches)],
    agentCalls: facts.agentCalls,
    broken: facts.broken?.length ? [...new Set(facts.broken)] : undefined,
  };
}

/** For a server that is given all the tools of its package, as none was seen to be registered. */
function pickedByEnvironment(file: string, context: ReadContext): Gap[] {
  const [found] = context.askImports('signsInPackage', file, PICKS_TOOLS);
  return found
    ? [{ ...mayDiffer(`the variable ${found.value}, which may pick its tools`), hidesTools: true }]
    : [];
}

/** Why the server that a file creates can't have a catalog, because of any file of its package. */
function interceptorObstacle(file: string, context: ReadContext): string | undefined {
  const [found] = context.askImports('signsInPackage', file, INTERCEPTS);
  return (
    found &&
    `${found.file} looks at tool calls before the SDK does, and call_tool would get round a check by name there. Move that into the tools' handlers first.`
  );
}

function unstableProblem({ unstable }: SetFact, sites: Sites): Problem[] {
  if (!unstable || !sites.isHere(unstable.site)) return [];
  const { site, expression } = unstable;
  const { file, text } = sites.source;
  const places = expression
    ? [text.slice(0, site.end).lastIndexOf(expression), text.indexOf(expression)]
    : [];
  const start = places.find((at) => at >= 0) ?? site.start;
  const range = sites.rangeOf({
    file,
    start,
    end: start + (expression?.length ?? site.end - start),
  });
  const message = expression
    ? `${expression} changes with every request, so the prompt cache misses from there on. Move it behind the cache marker, or into the user's message.`
    : 'These tools come from a set, which has another order in each process, so the prompt cache misses. Use a list, or sorted().';
  return [{ code: 'PREFIX_UNSTABLE', file, range, message }];
}

function problemsOf({ facts, requests }: FileTools, sites: Sites): Problem[] {
  const { file } = sites.source;
  if (facts.syntaxError) {
    const { site, cause } = facts.syntaxError;
    if (!sites.isHere(site)) return [];
    const range = sites.rangeOf(site);
    const message =
      `Syntax error on line ${range.start.line + 1}${cause ? `: ${cause}` : ''}. ` +
      'Fix it so that every tool is counted.';
    return [{ code: 'SYNTAX_ERROR', file, range, message }];
  }
  const problems = new Map<string, Problem>();
  for (const { target, path, message } of requests.flatMap(violationsOf)) {
    const site = [target.siteOf(path), target.site].find((it) => it && sites.isHere(it));
    if (!site) continue;
    const range = sites.rangeOf(site);
    problems.set(`${site.start} ${message}`, { code: 'DEFERRAL_INVALID', file, range, message });
  }
  return [...problems.values()];
}
