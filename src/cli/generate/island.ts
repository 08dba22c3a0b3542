import { InputError } from '../../core/input/input-error.ts';
import { generateIsland } from '../../generate/island/generate-island.ts';
import { islandFeatures, islandToGeoJson } from '../../generate/island/geojson.ts';
import { islandToWorld } from '../../generate/island/to-world.ts';
import type { Island } from '../../generate/island/types.ts';
import { progress } from '../io/messages.ts';
import type { Generated, Request } from './request.ts';

/** A feature to each line. */
function geoJsonText(island: Island): string {
  const [head, tail] = JSON.stringify(islandToGeoJson(island, { layers: [] })).split('[]');
  const features = Array.from(islandFeatures(island), (feature) => JSON.stringify(feature));
  return `{\n  ${head.slice(1)}[\n${features.join(',\n')}\n]${tail}\n`;
}

export function generate({ seed, area, settings, geojson }: Request): Generated {
  if (area) {
    throw new InputError({ cause: 'An island takes no --area.', cure: 'Give its size, as in --set sizeM=6000.' });
  }
  const island = generateIsland({ seed, ...settings }, { onStep: (name) => progress(`made ${name}`) });
  return { world: islandToWorld(island), geoJson: geojson && geoJsonText(island) };
}
