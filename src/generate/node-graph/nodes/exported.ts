import type { NodeType } from '../define-node.ts';

const isNodeType = (value: unknown): value is NodeType =>
  typeof value === 'object' && value !== null && ['type', 'outputs', 'settings', 'create'].every((key) => key in value);

/** The node types that a module exports, each by itself or in a list. */
export const nodeTypesIn = (module: object): NodeType[] => [
  ...new Set(Object.values(module).flat().filter(isNodeType)),
];
