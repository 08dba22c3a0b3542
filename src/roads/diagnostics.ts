import type { Diagnostic } from '../world/built/diagnostic.ts';
import type { Run } from './run.ts';

/** A diagnostic on the axis of a run. */
export function diagnosticAt(
  run: Run,
  alongM: number,
  severity: Diagnostic['severity'],
  code: string,
  message: string,
  ids: string[],
): Diagnostic {
  const { x, z } = run.path.at(alongM);
  return { code, severity, message, at: [x, run.verticalProfile.heightAt(alongM), z], ids: [...new Set(ids)] };
}
