import { COUNTRYSIDE, EndlessWorld } from '../../../src/generate.ts';
import { chunksIn } from '../../../src/pipeline/endless/grid.ts';
import { blockOf } from '../../endless/block.ts';

const world = new EndlessWorld(COUNTRYSIDE, { seed: 1 });
const places = chunksIn({ minX: -2304, minZ: 512, maxX: 256, maxZ: 2816 });
const chunks = await Promise.all(places.map((place) => world.chunk(place)));
world.close();

export default blockOf(chunks).built;
