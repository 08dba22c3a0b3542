/** Toward the light, which by the custom of maps is in the north-west. */
const LIGHT = [-0.5, Math.SQRT1_2, -0.5];

/** How much more light a face with this unit normal gets than level ground does: about -1 to 0.3. */
export const lightOn = (x: number, y: number, z: number) => x * LIGHT[0] + (y - 1) * LIGHT[1] + z * LIGHT[2];
