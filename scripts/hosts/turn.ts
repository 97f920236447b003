// Runs inside the sandbox: one turn of a host in the current folder. Prints the request's body.
import { isRunnable } from '../../src/core/hosts/capture';
import { runHost } from '../../src/node/hosts/run-host';

const [host = '', model] = process.argv.slice(2);
if (!isRunnable(host)) throw new Error(`${host} can't be started.`);
const { body } = await runHost(host, { root: process.cwd(), env: process.env, model });
console.log(JSON.stringify(body));
