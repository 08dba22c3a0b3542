import { blur, slope, warp } from './neighbourhood.ts';
import { blend, curve, math, remap, terrace, threshold } from './shaping.ts';
import { image, noise } from './sources.ts';
import { stamps } from './stamps.ts';

export const FIELD_NODES = [noise, image, warp, remap, curve, terrace, math, blend, blur, slope, threshold, stamps];
