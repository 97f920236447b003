import { runHook } from './run-hook';

runHook(process.argv[2]);
