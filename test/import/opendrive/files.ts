/** Small OpenDRIVE files, written by hand so that they owe nothing to the exporter. */

export const lane = (id: number, type = 'driving', widthM = 3.5, more = '') =>
  `<lane id="${id}" type="${type}"><width sOffset="0" a="${widthM}" b="0" c="0" d="0"/>${more}</lane>`;

export const section = (s: number, left: string, right: string, centre = '') =>
  `<laneSection s="${s}"><left>${left}</left><center><lane id="0">${centre}</lane></center><right>${right}</right></laneSection>`;

export const geometry = (x: number, y: number, hdg: number, length: number, shape = '<line/>', s = 0) =>
  `<geometry s="${s}" x="${x}" y="${y}" hdg="${hdg}" length="${length}">${shape}</geometry>`;

interface RoadParts {
  lanes?: string;
  link?: string;
  more?: string;
  junction?: string;
  rule?: string;
}

export function road(id: string, plan: string, parts: RoadParts = {}): string {
  const { lanes = section(0, lane(1), lane(-1)), link = '', more = '', junction = '-1', rule = 'RHT' } = parts;
  return `<road id="${id}" junction="${junction}" rule="${rule}">\n<link>${link}</link>\n<planView>${plan}</planView>\n<lanes>${lanes}</lanes>\n${more}</road>`;
}

export const file = (body: string, header = '') =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<OpenDRIVE>\n<header revMajor="1" revMinor="6">${header}</header>\n${body}\n</OpenDRIVE>\n`;

export const toRoad = (name: string, id: string, contact: string) =>
  `<${name} elementType="road" elementId="${id}" contactPoint="${contact}"/>`;
export const toJunction = (name: string) => `<${name} elementType="junction" elementId="9"/>`;

/** West, east and south meet at the origin. From the south, cars stop and may only turn right. */
export function tee(): string {
  const turn = (id: string, plan: string, from: string, to: string, left = '') =>
    road(id, plan, {
      junction: '9',
      link: toRoad('predecessor', from, 'end') + toRoad('successor', to, 'end'),
      lanes: section(0, left, lane(-1)),
    });
  const link = toJunction('successor');
  const quarter = '<arc curvature="-0.1"/>';
  return file(
    [
      road('west', geometry(-60, 0, 0, 50), { link }),
      road('east', geometry(60, 0, Math.PI, 50), { link }),
      road('south', geometry(0, -60, Math.PI / 2, 50), {
        link,
        more: '<signals><signal s="49" type="206" orientation="+" dynamic="no"/></signals>',
      }),
      turn('1', geometry(-10, 0, 0, 20), 'west', 'east', lane(1)),
      turn('2', geometry(0, -10, Math.PI / 2, 5 * Math.PI, quarter), 'south', 'east', lane(1)),
      turn('3', geometry(-10, 0, 0, 5 * Math.PI, quarter), 'west', 'south'),
      '<junction id="9"><connection id="0" incomingRoad="west" connectingRoad="1" contactPoint="start"/></junction>',
    ].join('\n'),
  );
}

export const SPIRAL = geometry(0, 0, 0, 100, '<spiral curvStart="0" curvEnd="0.02"/>');
/** Both are the parabola y = x² / 200 up to x = 100. */
const PARABOLA_M = 114.7793575;
export const POLY3 = geometry(0, 0, 0, PARABOLA_M, '<poly3 a="0" b="0" c="0.005" d="0"/>');
export const PARAM_POLY3 = geometry(0, 0, 0, PARABOLA_M, '<paramPoly3 bU="100" cV="50" pRange="normalized"/>');

export function everyShape(): string {
  const more =
    '<type s="0" type="town"><speed max="50" unit="km/h"/></type>' +
    '<elevationProfile><elevation s="0" a="2" b="0.01" c="0.0002" d="0"/></elevationProfile>' +
    '<lateralProfile><superelevation s="0" a="0.03" b="0" c="0" d="0"/></lateralProfile>';
  const lanes =
    section(0, lane(1) + lane(2, 'sidewalk', 2), lane(-1)) +
    section(50, lane(1), lane(-1) + lane(-2) + lane(-3, 'parking', 2));
  const roads = [SPIRAL, POLY3, PARAM_POLY3].map((plan, i) =>
    road(String(i), plan.replace('y="0"', `y="${100 * i}"`), { more, lanes }),
  );
  return file(roads.join('\n'), '<geoReference><![CDATA[+proj=tmerc +lat_0=57 +lon_0=12]]></geoReference>');
}
