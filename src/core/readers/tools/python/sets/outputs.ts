import { mayDiffer } from '../../../../base/entries';
import type { JsonObject } from '../../../../base/entries';
import type { OutputFact } from '../../../../tools/facts';
import type { FormatId } from '../../../../tools/formats';
import { derivesFrom } from '../evaluate/classes';
import type { Scope } from '../evaluate/scope';
import { externalName, is, labelOf, reportedGaps, shortName } from '../evaluate/values';
import type { Expression, Lazy, Value } from '../evaluate/values';
import { siteAt } from '../facts/written';
import { Draft } from '../schema/draft';
import { objectSchema, untypedField } from '../schema/fields';
import { modelSchema } from '../schema/models';
import { finish, strict, without } from '../schema/transforms';
import { alternativesOf, unwrap } from '../schema/types';
import { asSent, isModelLike } from '../sdks/pydantic-ai';
import { field } from './prompts';

type Output = Omit<OutputFact, 'site' | 'gaps'>;

/** The schema that an agent's answer must follow, as its SDK converts it. */
export function outputOf(option: Lazy, sdk: FormatId, around: Expression): OutputFact | undefined {
  const draft = new Draft(around.scope.run);
  const given = option();
  const isText =
    externalName(given) === 'builtins.str' || /^(NOT_GIVEN|omit)$/.test(shortName(given));
  const output = isText
    ? undefined
    : is(given, 'dict')
      ? spelledOut(given, draft)
      : converted(given, sdk, around.scope, draft);
  const written = option.written?.node;
  const site = siteAt(written?.file === around.node.file ? written : around.node);
  return output && { ...output, site, gaps: reportedGaps(draft.gaps) };
}

/** `{"type": "json_schema", ...}`, which each API nests in its own way. */
function spelledOut(given: Value, draft: Draft): Output | undefined {
  const format = field(given, 'format') ?? given;
  const holder = field(format, 'json_schema') ?? format;
  const schema = field(holder, 'schema') ?? (field(given, 'properties') && given);
  if (!schema) return undefined;
  const [name, description] = ['name', 'description'].map(
    (key) => draft.text(field(holder, key)) || undefined,
  );
  return { schema: draft.object(schema), name, description };
}

function converted(given: Value, sdk: FormatId, scope: Scope, draft: Draft): Output | undefined {
  if (sdk === 'pydantic-ai') return pydanticOutput(given, scope, draft);
  const isWrapped = /^(AgentOutputSchema|(Tool|Provider)Strategy)$/.test(shortName(given));
  const type =
    (isWrapped ? (field(given, 'output_type', 0) ?? field(given, 'schema')) : given) ?? null;
  if (sdk === 'openai-agents') {
    const isObject =
      (is(type, 'class') && derivesFrom(type, /^(BaseModel|TypedDict)$/)) ||
      /^dict$/i.test(shortName(type));
    const schema = isObject
      ? modelSchema(type, scope, draft)
      : { ...asResponse(type, scope, draft), title: 'OutputType' };
    const isStrict = field(given, 'strict_json_schema', 1) !== false;
    return { name: 'final_output', schema: isStrict ? strict(schema, draft) : schema };
  }
  const schema = modelSchema(type, scope, draft);
  if (sdk.startsWith('openai')) return { name: labelOf(type), schema: strict(schema, draft) };
  draft.gaps.add(mayDiffer('the SDK adapts an output schema to the model'));
  return { schema };
}

/** What is no object goes under a key. */
function asResponse(type: Value, scope: Scope, draft: Draft): JsonObject {
  const response = { ...untypedField('response', scope), ...unwrap(type, scope) };
  return finish(objectSchema([response], draft), draft);
}

function pydanticOutput(given: Value, scope: Scope, draft: Draft): Output | undefined {
  const mode = /^(Tool|Native|Prompted)Output$/.exec(shortName(given))?.[1];
  const inner = (mode ? field(given, 'type_', 0) : given) ?? null;
  const choices = (is(inner, 'list') ? inner.items : [inner]).flatMap((each) =>
    alternativesOf(each, scope),
  );
  const types = choices
    .map(({ type }) => type)
    .filter(
      (type) =>
        type !== null &&
        !/^(str|DeferredToolRequests|TextOutput|BinaryImage)$/.test(shortName(type)),
    );
  const [type, ...others] = types;
  if (type === undefined) return undefined;
  for (const other of others) draft.gaps.add(`the output tool for ${labelOf(other)}`);
  if (mode && mode !== 'Tool')
    draft.gaps.add(mayDiffer(`${mode}Output sends the schema in another form`));
  const schema = asSent(
    isModelLike(type) ? modelSchema(type, scope, draft) : asResponse(type, scope, draft),
    draft,
  );
  const words = [draft.text(mode && field(given, 'description')), schema.description];
  return {
    schema: without(schema, 'description'),
    name: draft.text(mode && field(given, 'name')) || undefined,
    description: words.filter((each) => each && typeof each === 'string').join('. ') || undefined,
  };
}
