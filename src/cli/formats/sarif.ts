import { version } from '../../../package.json';
import { CODES } from '../../core/base/codes';
import type { Code } from '../../core/base/codes';
import type { Diagnostic } from '../../core/rules/diagnose';
import { plainMessage } from '../../core/base/text/escape';
import { forgeDiagnostics } from './outcome';
import type { Outcome } from './outcome';
import { uriPath } from './uri-path';

const LEVELS = { error: 'error', warning: 'warning', info: 'note', hint: 'note' };

export function checkSarif(outcome: Outcome): string {
  const diagnostics = forgeDiagnostics(outcome);
  const codes = [...new Set(diagnostics.map(({ code }) => code))].sort();
  const run = {
    tool: { driver: { name: 'Footprint Lens', semanticVersion: version, rules: codes.map(rule) } },
    columnKind: 'utf16CodeUnits',
    results: diagnostics.map((diagnostic) => result(diagnostic, codes.indexOf(diagnostic.code))),
    properties: { model: outcome.project.config.model, budgets: outcome.gates },
  };
  const $schema = 'https://json.schemastore.org/sarif-2.1.0.json';
  return JSON.stringify({ $schema, version: '2.1.0', runs: [run] }, null, 2);
}

function rule(code: Code): object {
  const title = code.charAt(0) + code.slice(1).toLowerCase().replaceAll('_', ' ');
  return {
    id: code,
    shortDescription: { text: title },
    help: { text: `See ${code} in dist/diagnostics.md of the footprint-lens package.` },
    defaultConfiguration: { level: LEVELS[CODES[code]] },
  };
}

function result({ code, severity, file, range, message }: Diagnostic, ruleIndex: number): object {
  const region = {
    startLine: range.start.line + 1,
    startColumn: range.start.character + 1,
    endLine: range.end.line + 1,
    endColumn: range.end.character + 1,
  };
  const artifactLocation = { uri: uriPath(file), uriBaseId: '%SRCROOT%' };
  return {
    ruleId: code,
    ruleIndex,
    level: LEVELS[severity],
    // Even SARIF's plain text has `[links](…)`, and `{0}` as a placeholder.
    message: { text: plainMessage(message).replace(/[{}]/g, '$&$&') },
    locations: [{ physicalLocation: { artifactLocation, region } }],
  };
}
