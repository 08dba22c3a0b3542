import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { z } from 'zod';
import { dataPath } from '../../test/support/outside-data.ts';
import { parseView, type View } from './view.ts';

export const TERRAINS = ['none', 'banks', 'implied', 'flat'] as const;

/** One picture to take. */
export interface Shot {
  name: string;
  input: string;
  /** Takes the place of the input's own. */
  terrain?: (typeof TERRAINS)[number];
  view: View;
}

export const ROOT = resolve(import.meta.dirname, '../..');
const VIEWS = join(import.meta.dirname, 'views');
const topicSchema = z.record(
  z.string(),
  z.strictObject({ input: z.string(), terrain: z.enum(TERRAINS).optional(), view: z.string() }),
);

/** The views in `views/<topic>.json`. Their inputs are relative to the repository or, after `data:`, to the outside data. */
export function namedShots(): (Shot & { topic: string })[] {
  return readdirSync(VIEWS).flatMap((file) =>
    Object.entries(topicSchema.parse(JSON.parse(readFileSync(join(VIEWS, file), 'utf8')))).map(([name, shot]) => ({
      topic: basename(file, '.json'),
      name,
      input: shot.input.startsWith('data:') ? dataPath(shot.input.slice('data:'.length)) : join(ROOT, shot.input),
      terrain: shot.terrain,
      view: parseView(shot.view),
    })),
  );
}

/** The named views that `names` ask for, by their own names or their topics'; all if there are none. */
export function chooseShots(names: string[]): Shot[] {
  const all = namedShots();
  const known = new Set(all.flatMap(({ topic, name }) => [topic, name]));
  const unknown = names.find((name) => !known.has(name));
  if (unknown) throw new Error(`"${unknown}" is no file, topic or view. There are: ${[...known].join(', ')}.`);
  return all.filter(({ topic, name }) => names.length === 0 || names.includes(topic) || names.includes(name));
}

/** Each view of each input, named `<input>-<number>-<camera>`. */
export function adHocShots(inputs: string[], views: string[]): Shot[] {
  return inputs.flatMap((input) =>
    views
      .map(parseView)
      .map((view, i) => ({ name: `${basename(input).split('.')[0]}-${i + 1}-${view.camera}`, input, view })),
  );
}
