import { oncePer } from '../../../base/cache';
import { lowerBound } from '../../../base/entries';
import type { JsonObject, ToolDefinition } from '../../../base/entries';
import { container, member, nodeAt, textOf, toObject } from '../../../syntax/data/tree';
import type { Data } from '../../../syntax/data/tree';
import type { JsonPath } from '../../../syntax/json-edit';
import type { Site, ToolFact, Written } from '../../../tools/facts';
import { SCHEMA_KEYS } from '../../../tools/formats';
import type { FoundTool, Located } from './find';
import { bodyOf, descriptionKey, schemaMember, schemaOf } from './shapes';
import { toolboxSchema } from './toolbox';

export const SHARED =
  'It is shared through a YAML anchor, so an edit would reach other places too. Edit it by hand.';

const DEFINITION_KEYS = new Set(['name', 'description', 'outputSchema', ...SCHEMA_KEYS]);

export function siteOf(file: string, { start, end }: Pick<Data, 'start' | 'end'>): Site {
  return { file, start, end };
}

/** Turns a path that starts with a key of the definition into the keys that the tool has. */
export function writtenPath(node: Data, path: JsonPath): JsonPath {
  const [first, ...rest] = path;
  if (first !== 'description' && first !== 'inputSchema') return path;
  const body = bodyOf(node);
  const schema = schemaOf(body);
  const holder = schemaMember(body);
  const steps =
    first === 'description'
      ? [descriptionKey(body)]
      : [holder?.key?.text ?? first, ...(schema && schema !== holder ? ['json'] : [])];
  return [...(body === node ? [] : [body.key?.text ?? '']), ...steps, ...rest];
}

export function writtenOf(file: string, place: Located, fields: JsonObject): Written<Located> {
  const { node } = place;
  return {
    handle: place,
    site: { file, start: node.key?.start ?? node.start, end: node.end },
    fields,
    siteOf(path) {
      const value = nodeAt(node, writtenPath(node, path));
      return value && siteOf(file, value);
    },
    obstacleAt(path) {
      const steps = writtenPath(node, path);
      const values = steps.map((_, depth) => nodeAt(node, steps.slice(0, depth + 1)));
      // A flag that comes through a merge key can be overridden.
      const isShared = values.some((value) => value?.shared && typeof value.value !== 'boolean');
      return place.shared || isShared ? SHARED : undefined;
    },
  };
}

/** By the children of a map, which an unchanged tool keeps from one keystroke to the next. */
function oncePerMap<Value>(compute: (map: Data) => Value): (map: Data) => Value {
  const known = oncePer((children: Data[]) => compute({ ...container('map', 0), children }));
  return ({ children }) => known(children);
}

const inputSchemaOf = oncePerMap((body) => {
  const schema = schemaOf(body);
  return schema ? toObject(schema) : {};
});

const optionsOf = oncePerMap((node) => {
  const body = bodyOf(node);
  const isOption = (child: Data): boolean =>
    child !== body && !DEFINITION_KEYS.has(child.key?.text ?? '');
  return toObject({ ...node, children: node.children.filter(isOption) });
});

export function toolOf(file: string, found: FoundTool): ToolFact<Located> {
  const { node, name, evidence, namespace } = found;
  const body = bodyOf(node);
  const definition: ToolDefinition = {
    name: name ?? '(unnamed tool)',
    description: textOf(body, descriptionKey(body)) ?? '',
    inputSchema: evidence.sdk === 'toolbox' ? toolboxSchema(body) : inputSchemaOf(body),
  };
  const written = writtenOf(file, found, optionsOf(node));
  const unread = node.damaged ? 'the text around a syntax error' : name === undefined && 'its name';
  const gaps = unread ? [lowerBound(unread)] : [];
  const nameSite = nameSiteOf(node, written.site);
  return { ...written, kind: 'tool', definition, nameSite, evidence, gaps, namespace };
}

/** A name that comes through a YAML alias is written elsewhere. */
function nameSiteOf(node: Data, whole: Site): Site {
  const name = member(bodyOf(node), 'name') ?? node.key;
  if (name && name.start >= whole.start && name.end <= whole.end) return siteOf(whole.file, name);
  const end = node.shared ? whole.end : whole.start + 1;
  return siteOf(whole.file, node.key ?? { start: whole.start, end });
}
