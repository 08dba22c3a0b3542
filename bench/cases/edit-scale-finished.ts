import { againstSmallTown } from '../inputs/edited-town.ts';

export default againstSmallTown('finished', 'The finished world with its check');
