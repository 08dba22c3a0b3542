export { type AddressedBuilding, type Places, placesOf } from './addresses.ts';
export { CheckpointRoute, type CheckpointRouteOptions, type StoredMarker } from './checkpoint-route.ts';
export { type PlacedMarker, placeMarkers } from './place-markers.ts';
export type { LaneStop } from './stops.ts';
