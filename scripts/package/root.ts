import { fileURLToPath } from 'node:url';

/** A path in the repository. */
export const inRoot = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
