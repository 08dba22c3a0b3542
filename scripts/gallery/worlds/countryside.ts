import { COUNTRYSIDE, createLandscape, freezeArea } from '../../../src/generate.ts';
import { buildWorld } from '../../../src/pipeline/build-world.ts';

export default buildWorld(freezeArea(createLandscape(COUNTRYSIDE, { seed: 4 })).world);
