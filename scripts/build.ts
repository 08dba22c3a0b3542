import { buildPackage } from './package/build-package.ts';
import { inRoot } from './package/root.ts';

await buildPackage(inRoot('dist'));
