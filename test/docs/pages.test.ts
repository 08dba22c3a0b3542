import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../support/paths.ts';
import { anchorsOf, linksOf, PAGES, readPage } from './blocks.ts';

const unmentioned = (names: string[]) => {
  const manual = PAGES.map(readPage).join('\n');
  return names.filter((name) => !new RegExp(`(?<![\\w-])${name}(?![\\w-])`).test(manual));
};
const promised = (list: string) => readFileSync(join(ROOT, 'test/promises/fixtures', list), 'utf8');

it('every link leads to a file, and to a heading where it names one', () => {
  const broken = PAGES.flatMap((page) =>
    linksOf(readPage(page))
      .filter(({ path, anchor }) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(readPage(target)).includes(anchor));
      })
      .map(({ path, anchor }) => `${page}: ${path}#${anchor ?? ''}`),
  );
  expect(broken).toEqual([]);
});

it('the manual names every export, and every member of an exported class', () => {
  const names = promised('exports.txt').match(/\w+$/gm);
  expect(names.length).toBeGreaterThan(100);
  expect(unmentioned(names)).toEqual([]);
});

it('the manual names every flag', () => {
  const flags = promised('flags.txt').match(/--[\w-]+/g);
  expect(flags.length).toBeGreaterThan(50);
  expect(unmentioned(flags)).toEqual([]);
});
