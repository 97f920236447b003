import type { JsonObject } from '../../../../base/entries';
import { toJson } from '../evaluate/json';
import type { Run } from '../evaluate/run';
import { Scope } from '../evaluate/scope';
import { Dict, leastOf, Unknown, whyOf } from '../evaluate/values';
import type { Value } from '../evaluate/values';
import { objectOf } from '../manifests';
import { closed, strict } from '../schemas/dialects';
import { emit } from '../schemas/emit';
import type { Conversion } from '../schemas/emit';
import { zodMajor } from '../schemas/libraries';
import { convertedOnce } from '../schemas/recipe';
import { Schema, zodFunction } from '../schemas/zod';
import type { Syntax } from '../syntax';
import { isBefore, MCP_SDK, MCP_SDK_2, versionOf } from '../versions';
import type { Format } from './formats';
import { BY_ZOD, registrationOf } from './registrars';
import type { Registration } from './registrars';
import { isJsonSchema, isRawShape } from './shapes';
import type { Sighting } from './sightings';

const MCP_1: Conversion = { 3: { strictUnions: true }, 4: { target: 'draft-7', io: 'input' } };
const MCP_2: Conversion = { 3: MCP_1[3], 4: { io: 'input' } };
const INLINED: Conversion = { 3: { $refStrategy: 'none' }, 4: MCP_1[4] };
const PLAIN: Conversion = { 3: {}, 4: {} };

interface Sender {
  format: Format;
  /** The MCP SDK itself converts it. */
  isRegistered: boolean;
  /** That is the SDK's second major version. */
  isSecond: boolean;
  /** The user's code calls zod's own converter. */
  byZod: boolean;
}

/** The JSON Schema that the tool's SDK sends. What is unresolved is added to `gaps`. */
export function inputSchemaOf(
  sighting: Sighting,
  format: Format,
  run: Run,
  gaps: Set<Syntax>,
): JsonObject {
  const given = sighting.parts().schema;
  const value = leastOf(given);
  for (const cause of whyOf(given)) gaps.add(cause);
  const isRegistered =
    sighting.call !== undefined && (format === 'MCP' || format === 'Claude Agent SDK');
  if (given === undefined)
    return isRegistered || format === 'FastMCP' ? { type: 'object', properties: {} } : {};
  if (value === undefined) return {};

  const takesShape = isRegistered || format === 'Custom';
  const schema =
    value instanceof Schema ? value : shapeAsSchema(value, takesShape, sighting.site, run);
  if (!schema) {
    const json = toJson(
      format === 'Bedrock' && value instanceof Dict ? value.own('json') : value,
      sighting.site,
      gaps,
    );
    return objectOf(json);
  }
  const { workspace } = run;
  const from = sighting.receiver?.origin?.package ?? '';
  const isSecond =
    from.startsWith(MCP_SDK_2) ||
    (!from.includes(MCP_SDK) && versionOf(MCP_SDK_2, workspace) !== undefined);
  const sender = {
    format,
    isRegistered,
    isSecond,
    byZod: format === 'Custom' && schema.major === 4 && converterOf(run) === 'zod',
  };
  return convertedOnce(schema, sender, gaps, (own) => convert(schema, sender, own));
}

function convert(schema: Schema, sender: Sender, gaps: Set<Syntax>): JsonObject {
  switch (sender.format) {
    case 'AI SDK':
    case 'Mastra':
      return closed(emit(schema, INLINED, gaps));
    case 'OpenAI Agents SDK':
      return strict(emit(schema, INLINED, gaps), schema.major === 3);
    case 'LangChain':
    case 'FastMCP':
    case 'Anthropic':
    case 'Copilot SDK':
      return emit(schema, PLAIN, gaps);
    default:
      return sender.byZod ? emit(schema, PLAIN, gaps) : asMcpSends(schema, sender, gaps);
  }
}

function shapeAsSchema(
  value: Value,
  takesShape: boolean,
  node: Syntax,
  run: Run,
): Schema | undefined {
  if (!(value instanceof Dict) || isJsonSchema(value)) return undefined;
  const parts = value.entries().map(([, part]) => part);
  if (!isRawShape(value) && !(takesShape && parts.every((part) => part instanceof Unknown)))
    return undefined;
  // Since 1.23 the MCP SDK takes an empty shape for one of zod 4.
  const isOld = (): boolean => {
    const sdk = versionOf(MCP_SDK, run.workspace);
    return isBefore(sdk, 1, 23) && !sdk?.lowest;
  };
  const major =
    parts.map(leastOf).find((part) => part instanceof Schema)?.major ??
    (parts.length > 0 || isOld() ? zodMajor(run.workspace) : 4);
  return zodFunction(major, 'object', { node, args: [value], scope: new Scope(run) });
}

function asMcpSends(
  schema: Schema,
  { isRegistered, isSecond }: Sender,
  gaps: Set<Syntax>,
): JsonObject {
  const json = emit(schema, isSecond ? MCP_2 : MCP_1, gaps);
  if (isSecond) return { type: 'object', ...json };
  // The first SDK lists no properties for anything but an object, such as a union.
  if (isRegistered && !('shape' in schema.type)) return { type: 'object', properties: {} };
  return json;
}

const searched = new WeakMap<Run, boolean>();

/** What converts a zod 4 definition of the user's own form: by its own file, else its package. */
function converterOf(run: Run): Registration['converter'] {
  const isHere = searched.get(run) ?? BY_ZOD.test(run.entry.file.text);
  searched.set(run, isHere);
  return isHere ? 'zod' : registrationOf(run).converter;
}

/**
 * zod 4's own converter closes each object and the MCP SDK's doesn't. For a definition of the
 * user's own form, the code that chooses between them is mostly in another file.
 */
export function hasUnseenConverter(sighting: Sighting, format: Format, run: Run): boolean {
  if (format !== 'Custom') return false;
  const value = leastOf(sighting.parts().schema);
  const schema = value instanceof Schema ? value : shapeAsSchema(value, true, sighting.site, run);
  return schema?.major === 4 && !converterOf(run);
}
