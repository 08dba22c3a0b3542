import { buildWorld } from '../../../src/index.ts';
import { readScene } from '../../../test/support/paths.ts';

// The scene has only roads; houses show the lie of the land.
export default buildWorld({ ...readScene('terrain/hillside-town'), blocks: { fill: 'lots' } }, { check: false });
