// An MCP server over stdio that speaks only revision 2026-07-28.
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { adder } from './adder.mjs';

serveStdio(() => adder(), { legacy: 'reject' });
