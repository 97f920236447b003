import type { JsonObject, ToolDefinition } from '../../../base/entries';
import { member, textOf, toJson, toObject, type Data } from './data';
import type { FoundTool } from './find';
import { descriptionOf, schemaOf } from './shapes';

export const UNNAMED = '(unnamed tool)';

interface Known {
  definition: ToolDefinition;
  json: string;
}

const byParse = new WeakMap<Data[], Known>();

/** One reading's definitions. An unchanged tool gets the same object again: prices hang on it. */
export class Definitions {
  private readonly byJson = new Map<string, Known>();

  of(tool: FoundTool, earlier: Definitions | undefined): ToolDefinition {
    const name = tool.name ?? UNNAMED;
    let known = byParse.get(tool.body.children);
    if (known?.definition.name !== name || tool.format === 'MCP Toolbox') {
      const description = descriptionOf(tool.body) ?? '';
      const json = JSON.stringify({ name, description, inputSchema: inputSchemaOf(tool) });
      // Parsed anew, because a substring would keep the whole file's text alive.
      known = earlier?.byJson.get(json) ?? { json, definition: JSON.parse(json) as ToolDefinition };
      byParse.set(tool.body.children, known);
    }
    this.byJson.set(known.json, known);
    return known.definition;
  }
}

function inputSchemaOf({ body, format }: FoundTool): JsonObject {
  if (format === 'MCP Toolbox') return toolboxSchema(body);
  const schema = schemaOf(body);
  return schema ? toObject(schema) : {};
}

/** Toolbox lists its parameters. It fills in those with `authServices` itself. */
function toolboxSchema(body: Data): JsonObject {
  const parameters = body.children
    .filter(({ key }) =>
      /^parameters$|^(template|path|query|body|header)Param/.test(key?.text ?? ''),
    )
    .flatMap((list) => list.children)
    .filter((parameter) => textOf(parameter, 'name') && !member(parameter, 'authServices'));
  const nameOf = (parameter: Data): string => textOf(parameter, 'name') ?? '';
  const isRequired = (parameter: Data): boolean =>
    member(parameter, 'required')?.value !== false && !member(parameter, 'default');
  return {
    type: 'object',
    properties: Object.fromEntries(parameters.map((it) => [nameOf(it), toolboxProperty(it)])),
    required: parameters.filter(isRequired).map(nameOf),
  };
}

function toolboxProperty(parameter: Data): JsonObject {
  const type = textOf(parameter, 'type') ?? 'string';
  const [items, fallback] = [member(parameter, 'items'), member(parameter, 'default')];
  return {
    type: type === 'float' ? 'number' : type === 'map' ? 'object' : type,
    description: textOf(parameter, 'description') ?? '',
    ...(items && { items: toolboxProperty(items) }),
    ...(fallback && { default: toJson(fallback) }),
  };
}
