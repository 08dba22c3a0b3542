export { addDaylight, type Daylight } from './daylight.ts';
export { createTrafficScene, type TrafficScene } from './traffic/traffic-scene.ts';
export { createWorldScene, type DrawnWorld, type WorldScene, type WorldSceneOptions } from './world-scene.ts';
