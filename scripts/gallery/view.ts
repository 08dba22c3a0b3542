import { z } from 'zod';

export const VIEW_HELP = `A view is a camera and its settings, such as "orbit at=12,-40 distance=30 lanes".

  top     from straight above, north up     at= width=
  orbit   looking at a point                at= distance= heading= pitch= fov=
  drive   from the driver's seat            at= back= heading= pitch= fov=

  at        a node, a road or "x,z" or "x,y,z"; without it, the whole world
  heading   the bearing in which the camera looks; "drive" takes the nearest lane that runs that way
  back      how far before "at" the car stands; 30 m by default
  glb       the exported file, as a plain glTF viewer would show it
  wear      from 0 to 1
  hour      the hour of the day; wet, from 0 to 1, adds rain
  people    how many walk round the camera, with traffic
  traffic   how many seconds cars have been driving
  lanes, conflicts, walks, rings, colliders, grade, wireframe, problems
            overlays; with traffic, also paths and congestion`;

const number = z.coerce.number().optional();
const flag = z.literal('').optional();

const viewSchema = z.strictObject({
  camera: z.enum(['top', 'orbit', 'drive']),
  at: z.string().optional(),
  width: number,
  distance: number,
  heading: number,
  pitch: number,
  fov: number,
  back: number,
  wear: number,
  hour: number,
  wet: number,
  people: number,
  traffic: number,
  paths: flag,
  congestion: flag,
  glb: flag,
  lanes: flag,
  conflicts: flag,
  walks: flag,
  rings: flag,
  colliders: flag,
  grade: flag,
  wireframe: flag,
  problems: flag,
});

export type View = z.infer<typeof viewSchema>;

export function parseView(text: string): View {
  const [camera, ...words] = text.trim().split(/\s+/);
  const settings = words.map((word) => [word.split('=')[0], word.split('=').slice(1).join('=')]);
  const view = viewSchema.safeParse({ camera, ...Object.fromEntries(settings) });
  if (!view.success) throw new Error(`The view "${text}" is wrong.\n${z.prettifyError(view.error)}\n\n${VIEW_HELP}`);
  return view.data;
}
