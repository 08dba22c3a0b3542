import type { Plugin } from './viewer.ts';

/** In the order of their buttons. */
export const PLUGINS: Plugin[] = [];
