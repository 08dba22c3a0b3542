export { addDaylight, type Daylight } from './daylight.ts';
export { createEndlessScene, type EndlessScene } from './endless-scene.ts';
export { createLineSegments, type LineStyle, type WideLines } from './lines/line-segments.ts';
export { addPolyline, setPolyline } from './lines/polyline.ts';
export { createTrafficScene, type TrafficScene } from './traffic/traffic-scene.ts';
export { createVehicleScene, type VehicleScene } from './traffic/vehicle-scene.ts';
export { createWorldScene, type DrawnWorld, type WorldScene, type WorldSceneOptions } from './world-scene.ts';
