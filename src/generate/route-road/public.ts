export { type RouteRoadOptions, routeRoad } from './route-road.ts';
