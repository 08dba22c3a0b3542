export const EXIT = { done: 0, foundErrors: 1, refused: 2, ownFault: 70 } as const;
