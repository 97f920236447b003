import type { ToolDefinition } from '../../../base/entries';
import type { PythonSdk } from '../../../sdks/python/lookup';
import type { Conversion, ConvertedTool, ToolSource } from '../../../sdks/python/rules';
import type { Evidence } from '../../../tools/formats';
import { moduleScopeOf, slotOf } from '../evaluate/scope';
import type { Scope } from '../evaluate/scope';
import { textOf } from '../evaluate/strings';
import { argument, causeOf, labelOf } from '../evaluate/values';
import type { Arguments, FunctionValue, Value, ValueGap } from '../evaluate/values';
import type { Draft } from '../schema/draft';
import { wholeDefinition } from '../syntax/node';
import type { PythonNode } from '../syntax/node';

export interface PythonTool extends Pick<ConvertedTool, 'notes' | 'conditional' | 'blocked'> {
  definition: ToolDefinition;
  unmountedName?: string;
  evidence: Evidence;
  gaps: ValueGap[];
  /** What the lens covers. */
  anchor: PythonNode;
  nameNode: PythonNode;
  /** The call, bare decorator or dict that holds its options. */
  written: PythonNode;
  scope: Scope;
  options: Arguments;
  /** The function that it is made of, and the SDK that makes it. */
  fn?: FunctionValue;
  sdk?: PythonSdk;
  /** The server, agent or toolset that it is registered on. */
  owner?: Value;
  /** Its name is known in full. */
  named: boolean;
  /** It is a tool even without a name, and no mere conversion of tools defined elsewhere. */
  standsAlone: boolean;
  /** The parts of helpers that it stands for, as they were read through their caller. */
  expands?: PythonNode[];
}

/** A name that is not known in full is shown as the expression that makes it. */
export function nameFrom(value: Value, draft: Draft): { name: string; named: boolean } {
  const { gaps } = textOf(value);
  const known = draft.text(value);
  // A name from the environment is its default.
  if (gaps.every((gap) => causeOf(gap).startsWith('$')))
    return { name: known, named: known !== '' };
  return { name: known ? `${known}…` : labelOf(value), named: false };
}

/** The expression that is the tool: all of `tool(...)(fn)`. */
export function madeBy({ written }: PythonTool): PythonNode {
  return written.role === 'function' ? (written.parent ?? written) : written;
}

/** What is made a tool, and where. Unless it has an `option`, its options are the maker's arguments. */
type Making = Pick<PythonTool, 'written' | 'options'> &
  Pick<ToolSource, 'subject' | 'name'> & { sdk: string } & Partial<ToolSource>;

/** What an SDK's conversion makes of a function, an agent or a class. */
export function converted(conversion: Conversion, making: Making, draft: Draft): PythonTool {
  const { sdk, written, options } = making;
  const { scope } = draft;
  const option: ToolSource['option'] = (key, at) => argument(options, key, at) ?? undefined;
  const fileHas = (pattern: RegExp): boolean =>
    scope.run.recheck(slotOf(moduleScopeOf(scope), scope.node.file, pattern.source), () =>
      pattern.test(scope.node.file.text),
    );
  const tool = conversion({ maker: '', option, fileHas, ...making }, draft);
  const { name = making.name, description, inputSchema, ...rest } = tool;
  const place = { anchor: wholeDefinition(written), nameNode: written.child('name') ?? written };
  const made = { evidence: { sdk }, written, scope, options, named: true, standsAlone: true };
  const definition = { name, description, inputSchema };
  return { ...rest, ...place, ...made, definition, gaps: [...draft.gaps] };
}
