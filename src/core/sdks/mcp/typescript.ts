import type { Packages, ZodContext } from '../sdk';
import type { Conversion } from '../zod';

export const FIRST_SDK = '@modelcontextprotocol/sdk';
const SECOND_SDK = '@modelcontextprotocol/server';

const FIRST: Conversion = { 3: { strictUnions: true }, 4: { target: 'draft-7', io: 'input' } };

/** The first SDK lists no properties for anything but an object, such as a union. */
const FIRST_REGISTERED: Conversion = {
  ...FIRST,
  finish: (json, { isObject }) => (isObject ? json : { type: 'object', properties: {} }),
};

const SECOND: Conversion = {
  3: FIRST[3],
  4: { io: 'input' },
  finish: (json) => ({ type: 'object', ...json }),
};

export function zodConversion({ from, isRegistered, packages }: ZodContext): Conversion {
  const isSecond =
    from.startsWith(SECOND_SDK) || (!from.includes(FIRST_SDK) && packages.has(SECOND_SDK, '0'));
  if (isSecond) return SECOND;
  return isRegistered ? FIRST_REGISTERED : FIRST;
}

/** The call that creates a server. */
interface Creation {
  /** The class, by its imported name. Empty where the call is no `new`. */
  className: string;
  from: string;
  packages: Packages;
}

/** Why a module of ours can't wrap a server. */
export function catalogObstacle({ className, packages }: Creation): string | undefined {
  if ([FIRST_SDK, SECOND_SDK].some((name) => packages.has(name, '3')))
    return 'This edit is only known to work up to version 2 of the MCP SDK.';
  return ['McpServer', 'Server'].includes(className)
    ? undefined
    : "This edit needs a server that is made with the MCP SDK's own new McpServer(…) or new Server(…).";
}

/**
 * Given `capabilities.tools`, McpServer sets its handlers in its constructor from SDK 1.32.2 on,
 * where the module's first version misses them. Undefined where the SDK's version is not known.
 */
export function escapesFirstCatalog(
  { className, from, packages }: Creation,
  isGiven: (option: string) => boolean,
): boolean | undefined {
  const isExposed = className === 'McpServer' && from.includes(FIRST_SDK);
  return isExposed && isGiven('capabilities.tools') && packages.has(FIRST_SDK, '1.32.2');
}
