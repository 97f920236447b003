import { oncePer } from '../../base/cache';
import { lowerBound } from '../../base/entries';
import type { Gap, JsonObject, ToolDefinition } from '../../base/entries';
import { container, member, nodeAt, textOf, toObject } from '../../syntax/data/tree';
import type { Data } from '../../syntax/data/tree';
import type { JsonPath } from '../../syntax/json-edit';
import type { Site } from '../../sdks/code-value';
import type { ToolFact, Written } from '../../tools/facts';
import { SCHEMA_KEYS, type Evidence } from '../../tools/formats';
import type { FoundTool, Located } from './find';
import { bodyOf, descriptionKey, schemaMember, schemaOf } from './shapes';
import { sdkWithId } from '../../sdks/lookup';

export const SHARED =
  'It is shared through a YAML anchor, so an edit would reach other places too. Edit it by hand.';

const DEFINITION_KEYS = new Set(['name', 'description', 'outputSchema', ...SCHEMA_KEYS]);

export const isYaml = (file: string): boolean => /\.ya?ml$/i.test(file);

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

export class WrittenData implements Written<Located> {
  readonly site: Site;
  private readonly firstStart: number;

  constructor(
    file: string,
    readonly handle: Located,
    readonly fields: JsonObject,
  ) {
    const { node } = handle;
    this.site = { file, start: node.key?.start ?? node.start, end: node.end };
    this.firstStart = node.children[0]?.start ?? 0;
  }

  siteOf(path: JsonPath): Site | undefined {
    const { node } = this.handle;
    const value = nodeAt(node, writtenPath(node, path));
    // The parse of a later text may have taken the nodes over, and moved them.
    const shift = (node.children[0]?.start ?? 0) - this.firstStart;
    return value && { file: this.site.file, start: value.start - shift, end: value.end - shift };
  }

  obstacleAt(path: JsonPath): string | undefined {
    let value: Data | undefined = this.handle.node;
    for (const step of writtenPath(value, path)) {
      value = nodeAt(value, [step]);
      // A flag that comes through a merge key can be overridden.
      if (value?.shared && typeof value.value !== 'boolean') return SHARED;
    }
    return this.handle.shared ? SHARED : undefined;
  }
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

export class DataTool extends WrittenData implements ToolFact<Located> {
  readonly kind = 'tool';
  definition: ToolDefinition;
  readonly nameSite: Site;
  readonly block: ToolFact['block'];
  readonly evidence: Evidence;
  readonly gaps: Gap[];
  readonly namespace: string | undefined;

  constructor(file: string, found: FoundTool) {
    const { node, name, evidence, after } = found;
    super(file, found, optionsOf(node));
    const body = bodyOf(node);
    this.definition = {
      name: name ?? '(unnamed tool)',
      description: textOf(body, descriptionKey(body)) ?? '',
      inputSchema: sdkWithId(evidence.sdk ?? '').toolShape?.schemaOf?.(body) ?? inputSchemaOf(body),
    };
    const unread = node.damaged ? 'the text around a syntax error' : 'its name';
    this.gaps = node.damaged || name === undefined ? [lowerBound(unread)] : [];
    this.nameSite = nameSiteOf(node, this.site);
    // In YAML, any value may be an anchor that the others use.
    if (!isYaml(file)) this.block = { ...this.site, start: after ?? this.site.start, inList: true };
    this.evidence = evidence;
    this.namespace = found.namespace;
  }
}

/** A name that comes through a YAML alias is written elsewhere. */
function nameSiteOf(node: Data, whole: Site): Site {
  const name = member(bodyOf(node), 'name') ?? node.key;
  if (name && name.start >= whole.start && name.end <= whole.end) return siteOf(whole.file, name);
  const end = node.shared ? whole.end : whole.start + 1;
  return siteOf(whole.file, node.key ?? { start: whole.start, end });
}
