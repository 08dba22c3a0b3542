import { againstRelease } from '../inputs/edited-town.ts';

export default againstRelease('draft', 'A draft', 1500);
