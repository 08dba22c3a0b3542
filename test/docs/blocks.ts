import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/paths.ts';

/** A fenced block of a page. */
export interface Block {
  line: number;
  language: string;
  /** From `file=name` after the language: later blocks of the page find it under this name. */
  file?: string;
  isFragment: boolean;
  code: string;
}

const FENCE = /^```(\w+)([^\n]*)\n(.*?)^```/gms;

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true }).map((name) => `docs/${name}`),
]
  .filter((page) => page.endsWith('.md') && existsSync(join(ROOT, page)))
  .sort();

export const readPage = (page: string) => readFileSync(join(ROOT, page), 'utf8');

export function blocksOf(text: string): Block[] {
  return [...text.matchAll(FENCE)].map(({ 1: language, 2: words, 3: code, index }) => ({
    line: text.slice(0, index).split('\n').length,
    language,
    file: /\bfile=(\S+)/.exec(words)?.[1],
    isFragment: /\bfragment\b/.test(words),
    code,
  }));
}

/** The `@example` of each declaration under `src`, but for those whose fence says `fragment`. */
export const DECLARED_EXAMPLES = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.ts'))
  .sort()
  .flatMap((name) =>
    [...readPage(`src/${name}`).matchAll(/@example\n(.*?)\*\/\n([^\n]*)/gs)].map(([, lines, declaration], i) => ({
      name: `${name.replaceAll(/\W/g, '-')}-${i}`,
      declaration,
      code: lines.replace(/^ *\* ?(```\w*)?/gm, ''),
    })),
  )
  .filter(({ code }) => !code.startsWith(' fragment'));

/** The arguments of each call of the command in a shell block. */
export function commandsOf({ code }: Block): string[][] {
  const calls = code.replaceAll('\\\n', ' ').matchAll(/^(?:npx )?roadloom (.*?)(?:\s+[#>|].*)?$/gm);
  return [...calls].map(([, args]) =>
    (args.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((arg) => arg.replace(/^(["'])(.*)\1$/, '$2')),
  );
}

/** Where a page's links and pictures point, but for those that leave the repository. */
export const linksOf = (text: string) =>
  [...text.replace(FENCE, '').matchAll(/\]\(([^)#\s]*)(?:#([^)\s]+))?[^)]*\)/g)]
    .map(([, path, anchor]) => ({ path, anchor }))
    .filter(({ path }) => !/^\w+:/.test(path));

export const anchorsOf = (text: string) =>
  [...text.replace(FENCE, '').matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
