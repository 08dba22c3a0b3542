export { CheckpointRoute, type CheckpointRouteOptions } from './checkpoint-route.ts';
export { type PlacedMarker, placeMarkers } from './place-markers.ts';
