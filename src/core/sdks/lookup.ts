import type { JsonObject, SearchTool } from '../base/entries';
import { ensure } from '../base/maps';
import type { Data } from '../syntax/data/tree';
import { SDK_LIST } from './all';
import { spellingsOf } from './code-value';
import type { Call, Sdk, SourceLanguage } from './sdk';

/** Tools of the project's own making. */
export const CUSTOM: Sdk = { id: 'custom', label: 'Custom' };

const BY_ID = new Map([...SDK_LIST, CUSTOM].map((sdk) => [sdk.id, sdk]));

export function sdkWithId(id: string): Sdk {
  return BY_ID.get(id) ?? CUSTOM;
}

/** A call in the table of an SDK. */
export interface Api {
  sdk: Sdk;
  call: Call;
}

export const APIS: Api[] = SDK_LIST.flatMap((sdk) =>
  (sdk.calls ?? []).map((call) => ({ sdk, call: { tools: ['tools'], ...call } })),
);

/** Whether an import path is one of these packages, or lies within one. */
export function isWithinPackage(path: string, packages: string[] = []): boolean {
  const name = path.replace(/^npm:/, '');
  return packages.some((one) =>
    one.endsWith('*')
      ? name.startsWith(one.slice(0, -1))
      : name.startsWith(one) && /^[/.@]?$/.test(name.charAt(one.length)),
  );
}

const sdksByImport = new Map<string, Sdk | undefined>();

/** The longest match wins, since one package may hold another SDK. */
export function sdkOfPackage(path: string, language: SourceLanguage): Sdk | undefined {
  return ensure(sdksByImport, `${language} ${path}`, () => {
    const matches = SDK_LIST.flatMap((sdk) =>
      (sdk.packages?.[language] ?? []).flatMap((one) =>
        isWithinPackage(path, [one]) ? { sdk, one } : [],
      ),
    );
    return matches.sort((a, b) => b.one.length - a.one.length)[0]?.sdk;
  });
}

/** `name` may start with the modules that it lies in. */
function isListed(name: string, names: string[] = []): boolean {
  return names.some((one) => name === one || name.endsWith(`.${one}`));
}

/** The call that is imported under that name. */
export function importedApi(from: string, name: string, language: SourceLanguage): Api | undefined {
  return APIS.find(
    ({ sdk, call }) =>
      isListed(name, call.imports?.[language]) && isWithinPackage(from, sdk.packages?.[language]),
  );
}

/** Whether the import of that name makes or registers an SDK's tools. */
export function isToolMaker(from: string, name: string, language: SourceLanguage): boolean {
  return SDK_LIST.some(
    ({ toolMakers, packages }) =>
      isListed(name, toolMakers?.imports?.[language]) &&
      isWithinPackage(from, packages?.[language]),
  );
}

/** The names that the tables import from a package: of `Agent.create`, that is `Agent`. */
export function listedImports(from: string, language: SourceLanguage): string[] {
  return SDK_LIST.filter(({ packages }) => isWithinPackage(from, packages?.[language]))
    .flatMap(({ calls = [], toolMakers }) => [...calls, toolMakers])
    .flatMap((listed) => listed?.imports?.[language] ?? [])
    .map((name) => name.replace(/\..*/, ''));
}

/** The methods with which any SDK's objects make or register a tool. */
export function toolMethods(language: SourceLanguage): string[] {
  return [...new Set(SDK_LIST.flatMap((sdk) => sdk.toolMakers?.methods?.[language] ?? []))];
}

/** What any SDK's table gives for a question. */
export function inAnySdk<Fact>(pick: (sdk: Sdk) => Fact | Fact[] | undefined): Fact[] {
  return SDK_LIST.flatMap((sdk) => pick(sdk) ?? []);
}

const METHODS = APIS.flatMap((api) =>
  (api.call.methods ?? []).flatMap(spellingsOf).map((method) => ({ api, ending: `.${method}` })),
);

/** The last names of those methods, which rule out most calls at once. */
export const METHOD_NAMES = new Set(METHODS.map(({ ending }) => ending.replace(/.*\./, '')));

/** The call whose method a dotted callee ends in. */
export function methodApi(callee: string): Api | undefined {
  return METHODS.find(({ ending }) => `.${callee}`.endsWith(ending))?.api;
}

const byKey = (kind: 'schemaKeys' | 'wrapperKeys' | 'listKeys'): Map<string | undefined, Sdk> =>
  new Map(
    SDK_LIST.flatMap((sdk) => (sdk.toolShape?.[kind] ?? []).map((key) => [key, sdk] as const)),
  );

/** The formats that a key shows, in a tool that is plain data. */
export const BY_SCHEMA_KEY = byKey('schemaKeys');
export const BY_WRAPPER_KEY = byKey('wrapperKeys');
export const BY_LIST_KEY = byKey('listKeys');

const WITH_OWN_TEST = SDK_LIST.filter(({ toolShape }) => toolShape?.isTool);

/** The SDK that knows a value in a data file for one of its tools. */
export function sdkOfData(node: Data, listKey: string | undefined): Sdk | undefined {
  return WITH_OWN_TEST.find(({ toolShape }) => toolShape?.isTool?.(node, listKey));
}

/** By its `type`, or by the SDK function that makes it. */
export function searchToolOf(member: {
  fields: JsonObject;
  call?: { name: string; from: string };
}): SearchTool | undefined {
  const { fields, call } = member;
  const name = typeof fields.type === 'string' ? fields.type : (call?.name ?? '');
  return SDK_LIST.flatMap((sdk) => sdk.searchTools ?? []).find(
    ({ names, from }) =>
      names.some((one) => (one.endsWith('*') ? name.startsWith(one.slice(0, -1)) : name === one)) &&
      (!from || isWithinPackage(call?.from ?? '', from)),
  )?.kind;
}

const TOOL_MARKERS = APIS.flatMap(({ call }) => call.toolMarkers ?? []);

/** Whether a member of a list of tools with these keys is no tool, and costs nothing. */
export function isToolMarker(keys: string[]): boolean {
  return keys.some((key) => TOOL_MARKERS.includes(key));
}
