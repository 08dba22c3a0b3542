import { againstRelease } from '../inputs/edited-town.ts';

export default againstRelease('finished', 'The finished world with its check', 50);
