export { CheckpointRoute, type CheckpointRouteOptions, type StoredMarker } from './checkpoint-route.ts';
export { type PlacedMarker, placeMarkers } from './place-markers.ts';
