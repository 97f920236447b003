import { runCases } from '../../editor/cases.mjs';
import cli from './cli.case.mjs';
import server from './server.case.mjs';

const results = [];

function report({ title, error }) {
  results.push(error);
  console.log(error ? `✗ ${title}\n${error.replace(/^/gm, '    ')}` : `✓ ${title}`);
}

runCases({ ...cli, ...server }, process.argv[2] ?? '', report).then(() => {
  const failures = results.filter(Boolean).length;
  console.log(`\n${results.length - failures} passed, ${failures} failed on ${process.platform}.`);
  process.exit(failures > 0 || results.length === 0 || process.platform !== 'win32' ? 1 : 0);
});
