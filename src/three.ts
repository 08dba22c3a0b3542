/**
 * Scenes, materials and wide lines for three.js. No other entry point imports three.js.
 *
 * @module roadloom/three
 */
export { addDaylight, type Daylight } from './three/daylight.ts';
export { createEndlessScene, type EndlessScene } from './three/endless-scene.ts';
export { createLineSegments, type LineStyle, type WideLines } from './three/lines/line-segments.ts';
export { addPolyline, setPolyline } from './three/lines/polyline.ts';
export type { SkyPlace } from './three/sky/hours.ts';
export type { PersonModel } from './three/traffic/people.ts';
export { createTrafficScene, type TrafficScene } from './three/traffic/traffic-scene.ts';
export { createVehicleScene, type VehicleScene } from './three/traffic/vehicle-scene.ts';
export { createWorldScene, type DrawnWorld, type WorldScene, type WorldSceneOptions } from './three/world-scene.ts';
