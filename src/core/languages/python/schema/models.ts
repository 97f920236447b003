import type { Json, JsonObject } from '../../../base/entries';
import { cleandoc } from '../../../sdks/python/indentation';
import {
  classArguments,
  declaredFields,
  enumMembers,
  lineage,
  methodsOf,
} from '../evaluate/classes';
import { dictFrom } from '../evaluate/collections';
import { evaluate } from '../evaluate/evaluate';
import { lookUpIn } from '../evaluate/names';
import { mapText } from '../evaluate/strings';
import { argument, is, labelOf, list, shortName } from '../evaluate/values';
import type { ClassValue, Value } from '../evaluate/values';
import { bindingsOf } from '../syntax/bindings';
import type { Draft } from './draft';
import { objectSchema, typedField } from './fields';
import type { ScopedField } from './fields';
import { enumSchema } from './types';

const KNOWN_BASES = /^(BaseModel|BaseSettings|TypedDict|ABC|Generic|object|Protocol)$/;
const HOOKS = /^(__get_pydantic_(json|core)_schema__|model_json_schema)$/;
/** The settings that change each field's schema. */
const UNREAD_CONFIG = /^(alias_generator|str_m(in|ax)_length)$/;

/** A reference to the class, whose own schema joins the draft's definitions. */
export function classSchema(model: ClassValue, draft: Draft): JsonObject {
  let key = draft.keys.get(model.node);
  if (key === undefined) {
    const title = labelOf(model);
    // pydantic tells two such classes apart by their modules' full names.
    if (draft.definitions.has(title)) draft.gaps.add(`two classes named ${title}`);
    key = draft.definitions.has(title) ? `${title}__${draft.keys.size}` : title;
    draft.keys.set(model.node, key);
    draft.definitions.set(key, {});
    const description = cleandoc(draft.docOf(model));
    const body = bodyOf(model, draft);
    draft.definitions.set(key, { title, ...(description && { description }), ...body });
  }
  return { $ref: `#/$defs/${key}` };
}

function bodyOf(model: ClassValue, draft: Draft): JsonObject {
  const members = enumMembers(model);
  if (members) return enumSchema((draft.json(list(members)) ?? []) as Json[]);
  const schema = objectSchema(modelFields(model, draft), draft);
  const config = configOf(model, draft);
  const extra = draft.text(config.get('extra'));
  if (extra === 'forbid' || extra === 'allow') schema.additionalProperties = extra === 'allow';
  if (config.get('title')) schema.title = draft.text(config.get('title'));
  return { ...schema, ...draft.object(config.get('json_schema_extra')) };
}

export function modelFields(model: ClassValue, draft: Draft): ScopedField[] {
  const [kind, config] = [draft.modelKind(model), configOf(model, draft)];
  const unread = lineage(model).bases.filter((base) => !KNOWN_BASES.test(shortName(base)));
  draft.miss(unread.map(labelOf));
  if (!kind || model.node.broken) draft.gaps.add(labelOf(model));
  const rewriters = [
    ...methodsOf(model, HOOKS).map(([, hook]) => hook),
    ...[...config.keys()].filter((key) => UNREAD_CONFIG.test(key)),
  ];
  for (const name of rewriters) draft.mayDiffer(`${labelOf(model)}.${name} rewrites the schema`);
  return [...declaredFields(model)].flatMap(([name, declared]) => {
    const { node, scope, owner, annotation, fallback } = declared;
    const field = typedField(name, evaluate(annotation, scope), scope);
    const isPrivate = (name.startsWith('_') && kind !== 'TypedDict') || name === 'model_config';
    if (isPrivate || /^(ClassVar|KW_ONLY)$/.test(shortName(field.type))) return [];
    const isTotal = argument(classArguments(owner), 'total') !== false;
    const { qualifiers } = field;
    const optional =
      qualifiers.includes('NotRequired') || !(isTotal || qualifiers.includes('Required'));
    const siblings = config.get('use_attribute_docstrings') ? (node.parent?.children ?? []) : [];
    const below = siblings[siblings.indexOf(node) + 1]?.children[0];
    const description =
      below?.type === 'string' ? mapText(evaluate(below, scope), cleandoc) : undefined;
    return { ...field, optional, description, fallback: fallback && evaluate(fallback, scope) };
  });
}

/** `model_config`, `class Config` and the class statement's keywords, with those inherited. */
function configOf(model: ClassValue, draft: Draft): Map<string, Value> {
  const config = new Map<string, Value>();
  for (const owner of lineage(model).classes.toReversed()) {
    const nested = lookUpIn(owner.scope, 'Config');
    for (const key of is(nested, 'class') ? bindingsOf(nested.node).keys() : []) {
      config.set(key, lookUpIn((nested as ClassValue).scope, key) ?? null);
    }
    const given = lookUpIn(owner.scope, 'model_config');
    const isCall = is(given, 'call') && shortName(given).endsWith('ConfigDict');
    const entries = draft.entriesOf(isCall ? dictFrom(given.args, owner.scope) : given);
    if (given && !entries) draft.gaps.add(labelOf(given));
    for (const [key, value] of entries ?? []) config.set(key, value);
    for (const [key, value] of classArguments(owner).named) config.set(key, value());
  }
  return config;
}
