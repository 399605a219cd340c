// How much of the sky the props hide.

layout(binding = 4) uniform sampler2DShadow sky_maps;

float sees_sky(int map, vec3 position) {
    const float RIM = 0.998; // keeps the filter out of the next map
    vec3 at = (props.sky[map].from_position * vec4(position, 1.0)).xyz;
    vec2 uv = (0.5 * at.xy + 0.5 + vec2(map % SKY_COLUMNS, map / SKY_COLUMNS)) / vec2(SKY_COLUMNS, SKY_ROWS);
    float seen = textureLod(sky_maps, vec3(uv, clamp(0.5 * at.z + 0.5, 0.0, 1.0)), 0.0);
    return max(abs(at.x), abs(at.y)) < RIM ? seen : 1.0;
}

// The shares of the sky's light that are left to a matte surface, and to one that mirrors the direction `mirrored`.
vec2 sky_left(vec3 position, vec3 normal, vec3 mirrored) {
    const float LIFT_TEXELS = 1.2, LEAST_LIFT_M = 0.005; // so that no face shades itself
    const float BOUNCE = 0.22;                           // a prop's brightness over that of the sky behind it
    const float BENEATH_M = 0.5; // an underside is lit by the ground, for which a point this far out stands
    const float LOBE_POWER = 8.0, LEAST_LOBE = 0.05;
    vec2 seen = vec2(0.0), whole = vec2(0.0);
    for (int i = 0; i < SKY_MAPS; i++) {
        vec3 direction = props.sky[i].direction;
        float facing = dot(normal, direction);
        float weight = facing > 0.0 ? facing * (0.5 + direction.y) : max(-normal.y, 0.0) * 0.5;
        if (weight > 0.0) {
            float lift_m = LEAST_LIFT_M + LIFT_TEXELS * props.sky[i].texel_m * sqrt(max(1.0 - facing * facing, 0.0));
            vec2 weights = vec2(weight, pow(max(dot(mirrored, direction), 1e-3), LOBE_POWER));
            seen += weights * sees_sky(i, position + (facing > 0.0 ? lift_m : BENEATH_M) * normal);
            whole += weights;
        }
    }
    float matte = seen.x / whole.x;
    return mix(vec2(matte, (seen.y + LEAST_LOBE * matte) / (whole.y + LEAST_LOBE)), vec2(1.0), BOUNCE);
}
