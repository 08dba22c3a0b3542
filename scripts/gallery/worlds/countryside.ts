import { buildWorld } from '../../../src/build/build-world.ts';
import { COUNTRYSIDE, createLandscape, freezeArea } from '../../../src/generate.ts';

export default buildWorld(freezeArea(createLandscape(COUNTRYSIDE, { seed: 4 })).world);
