export { addDaylight, type Daylight } from './daylight.ts';
export { createWorldScene, type DrawnWorld, type WorldScene, type WorldSceneOptions } from './world-scene.ts';
