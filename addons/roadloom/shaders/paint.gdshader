// Paint, tyre tracks and cracks, drawn over a road from a table of its markings. A line that is thinner than a pixel fades,
// and never breaks up or sinks into the road.
shader_type spatial;
render_mode depth_draw_never, diffuse_lambert;

#include "grain.gdshaderinc"

// Paint space is cut into bands along v. A vertex's CUSTOM0 is its u, its v and its header. Each line is one texel:
//   header   v of the first band, number of bands, v where tyre tracks begin, v where they end
//   bands    first entry, number of entries
//   entry    middle u, half width, first outline texel, kind
//   outline  u and v of two corners, in each of two texels
uniform highp sampler2D paint_table : filter_nearest, repeat_disable;
uniform vec3 white : source_color;
uniform vec3 yellow : source_color;
uniform vec3 red : source_color;
uniform bool is_brittle = true;

const float BAND_M = 4.0;
const float LANE_ENTRY = 3.0;
// The distance from a lane's middle to each wheel, how far a track spreads from there, and over what it fades at its ends.
const float WHEEL_M = 0.8;
const float TRACK_SPREAD_M = 0.6;
const float TRACK_FADE_M = 9.0;
// At full wear: how much darker a tyre track is, and how much dirt dulls the paint.
const float TRACK_DARKENING = 0.42;
const float PAINT_DULLING = 0.45;
const float CRACK_WIDTH_M = 0.022;
const float CRACK_DARKENING = 0.55;
// How dark the occlusion map is in the deepest hollows of the grain.
const float DEEPEST_OCCLUSION = 0.55;
const float TINY = 1e-7;

varying vec3 global_at;
varying vec3 global_normal;
varying vec2 paint_at;
varying flat int header_at;

vec4 paint_texel(int index) {
	return texelFetch(paint_table, texel_at(index), 0);
}

// The share of the pixel at the origin that lies inside one edge. An edge of no length leaves all of it inside.
float inside_edge(vec2 tail, vec2 head, mat2 steps) {
	vec2 inward = vec2(tail.y - head.y, head.x - tail.x);
	return clamp((TINY - dot(inward, tail)) / max(length(inward * steps), TINY) + 0.5, 0.0, 1.0);
}

// Opposite edges are taken together, as a strip, so that two patches which share an edge add up to one.
float inside_outline(vec4 first, vec4 second, mat2 steps) {
	float along = inside_edge(first.xy, first.zw, steps) + inside_edge(second.xy, second.zw, steps) - 1.0;
	float across = inside_edge(first.zw, second.xy, steps) + inside_edge(second.zw, first.xy, steps) - 1.0;
	return max(along, 0.0) * max(across, 0.0);
}

// How much of the pixel is white, yellow and red paint, and tyre track.
vec4 coverage(vec2 at, int header_index, mat2 steps) {
	vec4 header = paint_texel(header_index);
	vec4 covered = vec4(0.0);
	if (header.y > 0.0) {
		ivec2 band = ivec2(paint_texel(header_index + 1 + int(clamp((at.y - header.x) / BAND_M, 0.0, header.y - 1.0))).xy);
		float reach_m = length(vec2(steps[0].x, steps[1].x));
		for (int i = band.x; i < band.x + band.y; i++) {
			vec4 entry = paint_texel(i);
			float across_m = abs(at.x - entry.x);
			if (entry.w == LANE_ENTRY) {
				covered.w += 1.0 - smoothstep(0.0, TRACK_SPREAD_M, abs(across_m - WHEEL_M));
			} else if (across_m < entry.y + reach_m) {
				float inside = inside_outline(paint_texel(int(entry.z)) - at.xyxy, paint_texel(int(entry.z) + 1) - at.xyxy, steps);
				covered.rgb += inside * max(1.0 - abs(vec3(0.0, 1.0, 2.0) - entry.w), 0.0);
			}
		}
		covered.w *= smoothstep(0.0, TRACK_FADE_M, min(at.y - header.z, header.w - at.y));
	}
	return min(covered, 1.0);
}

// The share of the paint that is left. It goes from the hollows of the grain first, and under wheels.
float paint_left(float occlusion, float track, float wear, Blotches blotches, float repeats_a_pixel) {
	float depth = sqrt(clamp((1.0 - occlusion) / (1.0 - DEEPEST_OCCLUSION), 0.0, 1.0));
	float worn = mix(0.12, 0.6, wear) * (0.6 * (blotches.near.w + blotches.fine.w) + 0.25 * track + 0.8);
	// Where the grain has blurred away, a threshold on it would be all or nothing.
	float blur = 0.4 * smoothstep(0.0, 1.0 / 60.0, repeats_a_pixel) + 0.1;
	return max(smoothstep(-blur, blur, 0.98 - depth - worn), 1.0 - smoothstep(0.0, 0.2, wear));
}

void vertex() {
	global_at = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	global_normal = mat3(MODEL_MATRIX) * NORMAL;
	paint_at = CUSTOM0.xy;
	header_at = int(CUSTOM0.z + 0.5);
}

void fragment() {
	vec3 facing = normalize(global_normal);
	vec4 weather = weather_texel(0);
	float wear = weather.z;
	Blotches blotches = blotches_at(global_at, facing);
	float occlusion = read(orm_texture, UV, blotches, 2).r;
	mat2 steps = mat2(dFdx(paint_at), dFdy(paint_at));
	steps[0].y = clamp(steps[0].y, -BAND_M, BAND_M);
	steps[1].y = clamp(steps[1].y, -BAND_M, BAND_M);
	vec4 covered = coverage(paint_at, header_at, steps);
	vec3 shares = covered.rgb * paint_left(occlusion, covered.w, wear, blotches, length(fwidth(UV)));

	// Cracks are a contour of the noise, in stretches that grow with wear.
	float level = blotches.near.x + 0.05 * blotches.fine.x;
	float width_px = CRACK_WIDTH_M / length(fwidth(VERTEX)) / pow(occlusion, 3.0);
	float cracked = clamp((width_px + 1.0) / 2.0 - abs(level) / max(fwidth(level), 1e-6), 0.0, min(width_px, 1.0));
	cracked *= smoothstep(0.3, 0.45, 0.5 * (wear + blotches.far.w) + 0.8 * blotches.near.w);
	cracked *= is_brittle ? smoothstep(0.0, 0.2, wear) : 0.0;
	float kept = (1.0 - TRACK_DARKENING * covered.w * wear * (blotches.near.z + 1.0)) * (1.0 - CRACK_DARKENING * cracked);

	vec3 paint = to_linear(red) * shares.z;
	paint = mix(mix(paint, to_linear(yellow), shares.y), to_linear(white), shares.x);
	paint *= (1.0 - PAINT_DULLING * wear * (blotches.near.y + 0.7)) * (1.0 - 0.42 * weather.y);
	float bare = (1.0 - shares.x) * (1.0 - shares.y) * (1.0 - shares.z);
	float opacity = 1.0 - bare * kept;
	if (opacity < 0.004) {
		discard;
	}
	vec3 color = paint * kept / opacity;
	vec2 soaked = soaking(blotches, facing);
	ALBEDO = from_linear(color);
	EMISSION = from_linear(color * night_light(global_at, facing));
	ROUGHNESS = mix(0.7, mix(0.34, 0.12, soaked.y), soaked.x);
	ALPHA = opacity;
}
