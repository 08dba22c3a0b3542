/**
 * Scenes, materials and wide lines for three.js. No other entry point imports three.js.
 *
 * @module roadloom/three
 */
export { addDaylight, type Daylight } from './three/daylight.ts';
export { createDriveScene, type DriveScene, type DriveSceneOptions } from './three/drive-scene.ts';
export { createEndlessScene, type EndlessScene } from './three/endless-scene.ts';
export { createLineSegments, type LineStyle, type WideLines } from './three/lines/line-segments.ts';
export { addPolyline, setPolyline } from './three/lines/polyline.ts';
export type { SkyPlace } from './three/sky/hours.ts';
export type { CarModel, CarState, MakeCar } from './three/traffic/own-cars.ts';
export type { PersonModel } from './three/traffic/people.ts';
export { createTrafficScene, type TrafficModels, type TrafficScene } from './three/traffic/traffic-scene.ts';
export { createVehicleScene, type VehicleLook, type VehicleScene } from './three/traffic/vehicle-scene.ts';
export { createWorldScene, type DrawnWorld, type WorldScene, type WorldSceneOptions } from './three/world-scene.ts';
