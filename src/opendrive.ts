/**
 * The export of `world.xodr`, for driving simulators.
 *
 * @module roadloom/opendrive
 */
export { exportOpenDrive } from './export/opendrive/export-opendrive.ts';
