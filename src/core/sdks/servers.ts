import type { Protocol } from '../base/entries';

// What the languages need to know of servers, whichever SDK makes them.

export { CATALOG_CODE } from './mcp/catalog-class';
export {
  listingOf,
  PYTHON_SERVER,
  shorteningObstacle,
  type ListChange,
} from './mcp/python-servers';
export { SERVER_SDKS, SERVER_WORDS, TEST_FILE } from './mcp/servers';
export { SHORT_CODE, SHORT_HOOKS, SHORT_MODULE, shortClass, SHORTENED } from './mcp/short-schemas';
export type { ShortHook } from './mcp/short-schemas';
export { mcp as SERVER_SDK, POSITIONAL } from './mcp/sdk';
export { catalogObstacle, escapesFirstCatalog, zodConversion } from './mcp/typescript';

/** Whether tools in this wire format are listed by a server, and not sent in a request. */
export function isServed(protocol: Protocol | undefined): boolean {
  return protocol === 'mcp';
}
