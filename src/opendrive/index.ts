export { exportOpenDrive } from './export-opendrive.ts';
