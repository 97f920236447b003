import type { Parser } from '@vscode/tree-sitter-wasm';
import { oncePer } from '../../base/cache';
import type { Source } from '../../base/text/source';
import { loadParser } from '../../syntax/grammars';
import { overLimit } from '../language';
import type { Language, ReadFile } from '../language';
import { carryOut } from './edit/operations';
import { itemsOf } from './evaluate/collections';
import { lookUpIn } from './evaluate/names';
import { Run } from './evaluate/run';
import { sdkNamesIn } from './evaluate/scope';
import type { Scope } from './evaluate/scope';
import { plain } from './evaluate/values';
import { STEPS_FOR_A_FILE } from './evaluate/work';
import { siteAt } from './facts/written';
import type { Handle } from './facts/written';
import { agentsIn } from './sets/agents';
import { looseLists } from './sets/lists';
import { Members } from './sets/members';
import { serversIn } from './sets/servers';
import { spellsOutDefinition } from './signs';
import type { PythonNode } from './syntax/node';

const TOO_MUCH = `took more than ${STEPS_FOR_A_FILE.toLocaleString('en-US')} steps to read, so some of its tools are missing`;

const runOf = oncePer((parser: Parser) => new Run(parser));

export const python: Language<Handle> = {
  async read(source, context, use) {
    const run = runOf(await loadParser('python', context.readAsset));
    return use(run.read(source, context, (module) => readModule(module, source)));
  },

  async readNames(source, exported, context) {
    const run = runOf(await loadParser('python', context.readAsset));
    const { items, gaps } = run.read(source, context, (module) =>
      itemsOf(lookUpIn(module, exported) ?? null, module),
    );
    const names = items.map(plain).filter((item) => typeof item === 'string');
    const isWhole = gaps.length === 0 && names.length === items.length;
    return isWhole && run.errors.size === 0 ? names : undefined;
  },
};

function readModule(module: Scope, source: Source): ReadFile<Handle> {
  const { run } = module;
  const members = new Members(module);
  const sets = [...serversIn(module, members), ...agentsIn(module, members)];
  const lists = looseLists(module, members);
  const { tools } = members;
  // Code that has nothing to do with tools is left to Python's own checks.
  const definesAny =
    tools.length + sets.length > 0 ||
    ((module.node.broken || run.errors.size > 0 || run.exhausted) &&
      spellsOutDefinition(source.text, sdkNamesIn(module)));
  const errors = definesAny ? [module.node.file.error ?? [], ...run.errors].flat() : [];
  return {
    language: 'python',
    tools,
    sets,
    lists,
    packages: {
      has: (name, version) => run.environment.limitsOn(name) && run.has(name, version),
      isImported: (name) => source.text.includes(name),
    },
    syntaxError: errors[0] && { site: siteAt(faultIn(errors[0])) },
    broken: errors.map(({ file }) => file.path),
    problems: definesAny && run.exhausted ? [overLimit(source.file, TOO_MUCH)] : [],
    edit: carryOut,
  };
}

/** Where the parser gives up on much code at once, the fault follows the last whole statement. */
function faultIn(error: PythonNode): PythonNode {
  const parts = error.type === 'ERROR' ? error.children : [];
  const whole = parts.findLastIndex(({ type }) => /_(statement|definition)$/.test(type));
  return whole < 0 ? error : (parts[whole + 1] ?? error);
}
