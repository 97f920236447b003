import { CUSTOM, inAnySdk, sdkOfPackage, sdkWithId } from '../../../sdks/lookup';
import type { Sdk } from '../../../sdks/sdk';
import { isServed, SERVER_SDK } from '../../../sdks/servers';
import { classify } from '../../../tools/formats';
import type { Evidence } from '../../../tools/formats';
import { leastOf } from '../evaluate/values';
import type { Call, Origin, Value } from '../evaluate/values';
import { calleeName, wrapped } from '../syntax';
import type { Syntax } from '../syntax';
import { isJsonSchema } from './schema-kinds';
import { hasHandler } from './shapes';
import type { Shape } from './shapes';

const SERVERS = inAnySdk((sdk) => (isServed(sdk.protocol) ? sdk : []));
const WITH_MAPS = inAnySdk((sdk) => sdk.toolShape?.inMapWith && sdk);

/** One place where a definition appears. A wrapper that copies it makes another. */
export interface Occurrence extends Shape {
  /** The same in each run's copy of it. */
  id: symbol;
  /** The known parts of its name and description, when it was seen. */
  texts: [name: string, description: string];
  /** The object literal, class or call. */
  site: Syntax;
  /** The calls and table rows that led there, outermost first. */
  trail: Syntax[];
  /** The call, where the definition is its arguments. */
  call?: Call;
  /** The call that hands it to code that we can't see into. */
  receiver?: { node: Syntax; origin?: Origin };
  /** The key of the object around it, as in `{ type: 'function', function: HERE }`. */
  wrapperKey?: string;
  /** The code that picks between this form of the tool and another. */
  chosenBy?: Syntax;
}

export type NewOccurrence = Omit<Occurrence, 'id' | 'texts' | 'trail'>;

export interface FoundTool {
  /** Oldest first. The last is nearest to what is sent. */
  occurrences: [Occurrence, ...Occurrence[]];
  /** The variables and keys that it is kept under. */
  labels: { name: string; isKey: boolean }[];
  /** The key of the list that holds it. */
  listKey?: string;
  namespace?: string;
  /** The calls that hand it to a library, which may change it. */
  handedTo: Set<Syntax>;
  condition?: Syntax;
  /** It needs a registration, or a place among tools, to count. */
  tentative: boolean;
  /** It was first seen in a branch that is not taken. */
  speculative: boolean;
}

export function latest(tool: FoundTool): Occurrence {
  return tool.occurrences.at(-1) ?? tool.occurrences[0];
}

/** The tool as each branch of an undecided condition leaves it. Empty where there is no such choice. */
export function variantsOf(tool: FoundTool): FoundTool[] {
  const [first, ...later] = tool.occurrences;
  if (!tool.occurrences.some(({ chosenBy }) => chosenBy)) return [];
  const last = latest(tool);
  // Code that comes after the choice is reached once with each form.
  const isFinal = (one: Occurrence): unknown =>
    last.chosenBy ? one.chosenBy : one.site === last.site;
  return tool.occurrences.flatMap((one, index): FoundTool[] =>
    isFinal(one) ? [{ ...tool, occurrences: [first, ...later.slice(0, index)] }] : [],
  );
}

/** The name that a tool is given, or undefined where only the place that it is kept names it. */
export function givenName(tool: FoundTool): Value {
  return tool.occurrences.map(({ parts }) => parts().name).findLast((name) => name !== undefined);
}

/** Every place that has a part in a tool: for each occurrence, from the inside out. */
export function stepsOf(tool: FoundTool): Syntax[] {
  return tool.occurrences.flatMap(({ site, trail }) => [site, ...trail.toReversed()]);
}

/** The SDK that a definition is handed to or extends. Undefined for other code. */
export function sdkOf({ receiver, holder, call }: Occurrence): Sdk | undefined {
  const origin = receiver?.origin ?? holder?.origin;
  const sdk = origin && sdkOfPackage(origin.package, 'typescript');
  if (sdk || receiver?.node.field('function')?.type !== 'member_expression') return sdk;
  // A server often arrives as a parameter, and then only its methods tell what it is.
  const method = calleeName(receiver.node);
  const server = SERVERS.find(({ toolMakers }) =>
    toolMakers?.methods?.typescript?.includes(method),
  );
  return (server === SERVER_SDK ? call : !origin?.package) ? server : undefined;
}

export function evidenceOf(tool: FoundTool): Evidence {
  const occurrence = latest(tool);
  const { holder, schemaKey, wrapperKey } = occurrence;
  const type = holder?.slots.get('type');
  return {
    sdk: (sdkOf(occurrence) ?? sdkByShape(occurrence))?.id,
    schemaKey,
    wrapperKey,
    listKey: tool.listKey,
    type: typeof type === 'string' ? type : undefined,
  };
}

export function formatOf(tool: FoundTool): Sdk {
  return sdkWithId(classify(evidenceOf(tool)));
}

/** Undefined for plain data, which may be in any API's own format. */
function sdkByShape({ holder, site, receiver, wrapperKey, parts }: Occurrence): Sdk | undefined {
  if (receiver || !holder || site.type !== 'object') return CUSTOM;
  if (wrapperKey) return undefined;
  const has = (key: string): boolean => holder.slots.has(key);
  const isInMap =
    !has('name') && /^["']?tools\b/.test(wrapped(site).parent?.parent?.parent?.excerpt ?? '');
  const sdk = isInMap && WITH_MAPS.find(({ toolShape }) => toolShape?.inMapWith?.some(has));
  if (sdk) return sdk;
  if (hasHandler(holder)) return CUSTOM;
  const schema = leastOf(parts().schema);
  const isPlain = has('name') && (schema === undefined || isJsonSchema(schema));
  return isPlain || holder.own('type') === 'function' ? undefined : CUSTOM;
}
