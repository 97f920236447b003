import type { Code } from '../../../base/codes';
import type { Source } from '../../../base/text/source';
import type { Problem } from '../../../base/problem';
import { member, type Data, type Span, type SyntaxFault } from './data';
import type { ToolList } from './find';
import { breakpointOf, FLAG, hasFlag, isDeferred, usesFlag, type Request } from './request';

export function problemAt(source: Source, code: Code, span: Span, message: string): Problem {
  return { code, file: source.file, range: source.range(span.start, span.end), message };
}

export function syntaxProblem(source: Source, fault: SyntaxFault): Problem {
  const line = source.positionAt(fault.start).line + 1;
  const message = `Syntax error on line ${line}: ${fault.cause}. Mend it so that every tool is counted.`;
  return problemAt(source, 'SYNTAX_ERROR', fault, message);
}

/** A file may hold several pages, of which only the last must have no cursor. */
export function cursorProblems(source: Source, lists: ToolList[]): Problem[] {
  const page = lists.findLast(({ node }) => node.key?.text === 'tools');
  const cursor = member(page?.owner, 'nextCursor');
  if (!cursor?.value) return [];
  const message =
    "This is one page of a longer tool list, so the floor is too low. Add the other pages' " +
    'tools and remove "nextCursor", or run `footprint capture`, which follows the cursor.';
  return [problemAt(source, 'TOOLS_INCOMPLETE', withKey(cursor), message)];
}

export function deferralProblems(source: Source, request: Request): Problem[] {
  const { list, members, searches } = request;
  const at = (node: Data, key: string, message: string): Problem =>
    problemAt(source, 'DEFERRAL_INVALID', withKey(member(node, key) ?? node), message);
  const deferred = list.tools.filter((tool) => usesFlag(tool.format) && isDeferred(tool));
  const problems = deferred
    .filter(({ node, format }) => format === 'Anthropic' && breakpointOf(node))
    .map(({ node }) => at(node, 'cache_control', CACHED));
  const [first] = deferred;
  const hidden = searches.find(({ node }) => hasFlag(node));
  if (hidden) problems.push(at(hidden.node, FLAG, SEARCH_DEFERRED));
  else if (first && members.length > 0 && searches.length === 0) {
    const everyOne = members.every(({ node }) => hasFlag(node));
    const anthropic = everyOne ? ALL_DEFERRED : UNREACHABLE;
    problems.push(at(first.node, FLAG, first.format === 'Anthropic' ? anthropic : NO_SEARCH));
  }
  return problems;
}

const CACHED =
  'The API rejects a deferred tool with "cache_control". Move it to the last tool that is loaded.';
const SEARCH_DEFERRED = `The search tool itself must be loaded. Remove its "${FLAG}".`;
const ALL_DEFERRED =
  'The API rejects a request whose tools are all deferred. Add a tool search tool to the list.';
const UNREACHABLE =
  'This list has no search tool, so the model finds its deferred tools only if a tool of yours ' +
  'returns references to them. Add a tool search tool to the list.';
const NO_SEARCH =
  'The API rejects deferred tools without a search tool. Add { "type": "tool_search" } to the list.';

function withKey(node: Data): Span {
  return { start: node.key?.start ?? node.start, end: node.end };
}
