import type { PageMessage } from '../core/views/page/types';

declare const acquireVsCodeApi: (() => { postMessage(message: PageMessage): void }) | undefined;

/** Undefined in a plain browser. */
export const editor = typeof acquireVsCodeApi === 'function' ? acquireVsCodeApi() : undefined;
