// Weather, street lamps and headlights. Lamps are no lights of Godot's, so their number costs no draw calls.

#include "colors.gdshaderinc"

// Texel 0 is darkness, wetness, wear and the number of headlights. The next three are the rows of the matrix from global
// space to the world's own. Each headlight then has a texel for its place and one for its direction.
uniform highp sampler2D weather_table : filter_nearest, repeat_disable, hint_default_transparent;
// Texel 0 is the number of cells along a side. Each cell then has its first lamp and their count, and the lamps follow.
uniform highp sampler2D lamp_table : filter_nearest, repeat_disable, hint_default_transparent;

const int TABLE_WIDTH = 1024;
const float LAMP_CELL_M = 16.0;
const float LAMP_REACH_M = 25.0;
const vec3 LAMP_COLOR = vec3(1.0, 0.74, 0.44);
const float LAMP_STRENGTH = 300.0;
const float BEAM_REACH_M = 70.0;
const vec3 BEAM_COLOR = vec3(1.0, 0.94, 0.84);
const float BEAM_STRENGTH = 1200.0;

ivec2 texel_at(int index) {
	return ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH);
}

vec4 weather_texel(int index) {
	return texelFetch(weather_table, ivec2(index, 0), 0);
}

// A point has 1 as its last number, and a direction 0.
vec3 in_world(vec4 at) {
	return vec3(dot(weather_texel(1), at), dot(weather_texel(2), at), dot(weather_texel(3), at));
}

vec3 lamp_light(vec3 at, vec3 facing) {
	int side = int(texelFetch(lamp_table, ivec2(0), 0).x);
	ivec2 cell = ivec2(mod(floor(at.xz / LAMP_CELL_M), float(side)));
	ivec2 listed = ivec2(texelFetch(lamp_table, texel_at(1 + cell.y * side + cell.x), 0).xy);
	float sum = 0.0;
	for (int i = listed.x; i < listed.x + listed.y; i++) {
		vec3 to_lamp = texelFetch(lamp_table, texel_at(i), 0).xyz - at;
		float away_m = length(to_lamp);
		vec3 way = to_lamp / away_m;
		float window = max(0.0, 1.0 - pow(away_m / LAMP_REACH_M, 3.0));
		// A lamp shines downward, and what lies far below it is under a deck.
		float cone = smoothstep(-0.05, 0.35, way.y) * (1.0 - smoothstep(10.0, 13.0, to_lamp.y));
		sum += window * cone * max(0.0, dot(facing, way)) / (away_m * away_m + 20.0);
	}
	return LAMP_COLOR * LAMP_STRENGTH * sum;
}

// Beams cast no shadows, so those of a queue would add up through its cars. Only the brightest counts.
vec3 beam_light(vec3 at, vec3 facing, int count) {
	float brightest = 0.0;
	for (int i = 0; i < count; i++) {
		vec3 to_car = weather_texel(4 + 2 * i).xyz - at;
		float away_m = length(to_car);
		vec3 way = to_car / away_m;
		float cone = smoothstep(0.8, 1.0, -dot(way, weather_texel(5 + 2 * i).xyz)) * smoothstep(-0.07, 0.03, way.y);
		// The grain of a road catches a low beam far better than a flat face would.
		float caught = max(0.0, dot(facing, normalize(way + vec3(0.0, 0.45, 0.0))));
		brightest = max(brightest, max(0.0, 1.0 - away_m / BEAM_REACH_M) * cone * caught / (0.35 * away_m * away_m + 190.0));
	}
	return BEAM_COLOR * BEAM_STRENGTH * brightest;
}

// What a white, matt face sends back of the lamps and the headlights. Both vectors are in global space.
vec3 night_light(vec3 at, vec3 facing) {
	vec4 weather = weather_texel(0);
	vec3 light = vec3(0.0);
	if (weather.x > 0.0) {
		light = lamp_light(in_world(vec4(at, 1.0)), in_world(vec4(facing, 0.0))) + beam_light(at, facing, int(weather.w));
	}
	return light * weather.x / PI;
}

// Ambient light is the same from all sides, but the ground sends back only about half of the sky's.
float sky_share(vec3 facing) {
	return 0.74 + 0.26 * facing.y;
}
