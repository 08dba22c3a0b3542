import { COUNTRYSIDE, createLandscape, freezeArea } from '../../../src/generate.ts';
import { buildWorld } from '../../../src/pipeline/build-world.ts';

const area = { minX: 1900, minZ: -900, maxX: 4100, maxZ: 1100 };

export default buildWorld(freezeArea(createLandscape(COUNTRYSIDE, { seed: 2 }), { area }).world);
