// Prints the table of bundled sizes in docs/engines/web.md. It measures `dist`, so build that first.
import { bundleSize, IMPORTS } from './package/bundle-sizes.ts';
import { inRoot } from './package/root.ts';

for (const imported of IMPORTS) {
  const { atOnceKb, laterKb } = await bundleSize(imported, inRoot(''));
  console.log(`| \`${imported}\` | ${atOnceKb.toFixed(0)} | ${laterKb.toFixed(0)} |`);
}
