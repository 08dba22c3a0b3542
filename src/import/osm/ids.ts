export const nodeId = (id: number) => `n${id}`;
export const wayId = (id: number) => `w${id}`;
