import { againstSmallTown } from '../inputs/edited-town.ts';

export default againstSmallTown('draft', 'A draft');
