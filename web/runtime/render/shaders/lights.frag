// Adds half of one light. The first texture is the shadow map, and the second has the normals.
flat in uint index;
in vec2 offset;

const int TAPS = 8;

float reach_of(Light light, float direction) {
    vec2 bytes = texelFetch(stoa_textures[0], ivec2(int(floor(direction)) & 511, index), 0).rg;
    return bytes.x == 1.0 ? 1e30 : (bytes.x + bytes.y / 255.0) * light.radius;
}

// The share of the lamp that shows from here. The nearer an occluder is to the lamp, the wider is its penumbra.
float visibility(Light light, float away, float bearing) {
    const float PER_RADIAN = DIRECTIONS / stoa_tau;
    float direction = bearing * PER_RADIAN, widest = min(3.0 * light.softness / max(away, 1e-3), 0.4) * PER_RADIAN + 1.0;
    float nearest = away;
    for (int i = -2; i <= 2; i++) nearest = min(nearest, reach_of(light, direction + widest * float(i) / 2.0));
    if (nearest >= away) return 1.0;
    float spread = clamp(light.softness * (1.0 / max(nearest, 1e-3) - 1.0 / away) * PER_RADIAN, 1.0, widest);
    float depth = max(stoa_numbers(1u).y, 1e-3), seen = 0.0;
    float jitter = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    for (int i = 0; i < TAPS; i++) {
        float reach = reach_of(light, direction + spread * ((float(i) + jitter) / float(TAPS) * 2.0 - 1.0));
        seen += 1.0 - smoothstep(0.0, depth, away - reach);
    }
    return seen / float(TAPS);
}

void main() {
    Light light = read_light(index);
    float away = length(offset), rim = max(1.0 - away * away / (light.radius * light.radius), 0.0), strength = rim * rim;
    float bearing = away > 0.0 ? atan(offset.y, offset.x) : 0.0;
    if (light.cone < stoa_tau / 2.0) {
        float aside = abs(fract((bearing - light.angle) / stoa_tau + 0.5) - 0.5) * stoa_tau;
        strength *= 1.0 - smoothstep(light.cone * (1.0 - clamp(light.cone_softness, 0.0, 1.0)) - 1e-3, light.cone, aside);
    }
    if (strength > 0.0 && casts_shadows(index)) strength *= visibility(light, away, bearing);
    if (stoa_numbers(1u).z != 0.0) {
        vec4 faces = textureLod(stoa_textures[1], stoa_on_screen(), 0.0);
        vec3 normal = normalize((faces.rgb + vec3(0.5, 0.5, 1.0) * (1.0 - faces.a)) * 2.0 - 1.0);
        vec3 to_light = vec3(stoa_turned(-offset, normalize(stoa_world_to_pixels)), light.height);
        // What faces the viewer is lit as it is with no normal map.
        strength *= clamp(dot(normal, to_light) / light.height, 0.0, 2.0);
    }
    stoa_colour = vec4(light.colour * strength / 2.0, 0.0);
}
