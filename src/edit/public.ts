export { type Added, addNode, appendNode, connectNodes, type RoadSettings } from './add.ts';
export { dissolveNode } from './dissolve.ts';
export { insertNode } from './insert.ts';
export { moveNode, turnNode } from './move.ts';
export { disconnectRoad, removeNode, removeRoad } from './remove.ts';
