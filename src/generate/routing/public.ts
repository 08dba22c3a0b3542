export { routeHeightAt } from './alignment.ts';
export { findRoute } from './find-route.ts';
export { type RouteNaming, routeToRoads } from './to-roads.ts';
export type {
  Alignment,
  Route,
  RouteEnd,
  RouteFailure,
  RouteGround,
  RouteRequest,
  RouteResult,
  RouteSettings,
  RouteStructure,
} from './types.ts';
