import type { JsonObject } from '../../base/entries';
import { without } from '../../base/schemas';
import { describingParameters } from '../python/docstrings';
import { cleandoc } from '../python/indentation';
import type { ConvertedTool, Converter, Field, PythonRules, ToolSource } from '../python/rules';
import { everywhere, inlined, propertiesOf } from '../python/schemas';

const INDENT_NOTE =
  "Python before 3.13 keeps a docstring's indentation, and this SDK sends it. The count follows " +
  'the oldest Python that pyproject.toml allows, or else .python-version.';

const STRUCTURAL = ['type', 'properties', '$ref', 'items', 'allOf', 'oneOf', 'anyOf', 'required'];

/** Decorators spell `_meta` as `meta`, and so may `Tool(...)` from version 2 of `mcp`. */
const keywordFor: PythonRules['keywordFor'] = (key, python, keywords) =>
  key === '_meta' && (!keywords || (keywords.includes('meta') && python.has('mcp', '2')))
    ? 'meta'
    : key;

const classImportFrom = (name: string): RegExp =>
  new RegExp(
    String.raw`from ${name}\b(?<=^[ \t]*from ${name})[\w.]* import (?:[\w ,]{0,200}|\([\w\s,]{0,400})\b(?:FastMCP|MCPServer)\b`,
    'm',
  );

/** `FastMCP` and `MCPServer` of the `mcp` package. */
export const OFFICIAL: PythonRules = {
  packages: ['mcp', 'mcp_types'],
  convertFunction: officialTool,
  sendsRawDocstring: true,
  definitions: { classes: ['Tool'] },
  switchSince: ['mcp', '1.19'],
  keywordFor,
  server: {
    classImport: classImportFrom('mcp'),
    anyImport: /^[ \t]*(?:from|import) mcp\.server\.(?:fastmcp|mcpserver)\b/m,
  },
};

/** The `fastmcp` package, whose output has changed often. */
export const FASTMCP: PythonRules = {
  packages: ['fastmcp'],
  convertFunction: fastMcpTool,
  switchSince: ['fastmcp', '2.11'],
  keywordFor,
  server: {
    classImport: classImportFrom('fastmcp'),
    anyImport: /^[ \t]*(?:from|import) fastmcp\b/m,
    canMount: true,
  },
};

function officialTool(tool: ToolSource, python: Converter): ConvertedTool {
  const { subject, maker, fileHas, option } = tool;
  // It takes such an object only in a server's `tools=`. Other ways rebuild it.
  const isRebuilt = maker.endsWith('.from_function') && !fileHas(/\btools=/);
  if (isRebuilt) python.mayDiffer('the code that registers a Tool object may rebuild it');
  const fields = python
    .fieldsOf(subject)
    .filter(({ type }) => !python.isA(type, /^Context$/))
    .filter(({ metadata }) => !metadata.some((item) => python.nameOf(item) === 'Resolve'));
  // `title` took the second place in 1.10.
  const given = option('description', python.has('mcp', '1.10') ? 2 : 1);
  const description = given ? python.text(given) : python.docOf(subject);
  const inputSchema = python.objectSchema(fields, { title: `${python.nameOf(subject)}Arguments` });
  for (const [name, property] of propertiesOf(inputSchema)) {
    const isUntyped = fields.some((field) => field.name === name && !field.annotation);
    if (isUntyped) Object.assign(property, { title: name, type: 'string' });
  }
  const isIndented = !given && description.includes('\n ') && !python.has('python', '3.13');
  const blocked = isRebuilt
    ? 'The code that registers it may drop its meta. Set that by hand.'
    : undefined;
  return { description, inputSchema, notes: isIndented ? [INDENT_NOTE] : [], blocked };
}

function fastMcpTool(tool: ToolSource, python: Converter): ConvertedTool {
  const { subject, maker, option } = tool;
  const since = (version: string): boolean => python.has('fastmcp', version);
  if (!since('2.2.8')) return officialTool(tool, python);
  if (option('enabled') === false) {
    python.mayDiffer('a tool with enabled=False is only listed once code enables it');
  }
  const excluded = python.itemsOf(option('exclude_args'));
  // `Depends(...)`, `CurrentContext()` and their kin.
  const isInjected = ({ type, fallback }: Field): boolean =>
    python.isA(type, /^Context$/) ||
    /^(fastmcp|docket|uncalled_for)\./.test(python.originOf(fallback));
  const fields = python
    .fieldsOf(subject)
    .filter((field) => !isInjected(field) && !excluded.includes(field.name))
    .map((field) => {
      const isBare = since('2.11') && field.metadata.length === 1;
      return isBare ? { ...field, description: field.annotatedText } : field;
    });
  const schema = python.objectSchema(fields, { additionalProperties: false });
  const given = option('description');
  // An unknown docstring is no gap where nothing reads it.
  const raw = !given || since('3.2.4') ? python.docOf(subject) : '';
  const doc = since('2.9') ? cleandoc(raw) : raw;
  const sections = since('3.2.4') ? describingParameters(doc) : undefined;
  for (const [name, property] of propertiesOf(schema)) {
    const description = sections?.parameters.get(name);
    if (description !== undefined) property.description ??= description;
  }
  return {
    description: given ? python.text(given) : (sections?.summary ?? doc),
    inputSchema: compress(schema, python),
    blocked:
      maker === 'add_tool' ? 'This add_tool() takes no meta. Register it another way.' : undefined,
  };
}

function compress(built: JsonObject, python: Converter): JsonObject {
  const since = (version: string): boolean => python.has('fastmcp', version);
  const flat = since('2.14.6') ? inlined(built, python) : undefined;
  return everywhere(flat ?? built, (schema) => {
    const dropped: string[] = [];
    const onlyDescribed = Object.keys(schema).every((key) => /^(title|description)$/.test(key));
    const isTyped = STRUCTURAL.some((key) => key in schema) || (onlyDescribed && since('3.2.4'));
    if (isTyped && since('2.12.4')) dropped.push('title');
    if (schema.additionalProperties === false && since('2.3.4') && !since('3')) {
      dropped.push('additionalProperties');
    }
    if (flat && since('3.2.4')) dropped.push('discriminator');
    return without(schema, ...dropped);
  });
}
